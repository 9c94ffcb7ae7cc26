version: 1
title: Matmul
description: >-
  The product `C = A B + bias` of a core's share of two matrices. In a mixed kernel the vector cores
  make the calls, and their cube core serves them. In a cube-only kernel it makes them itself.
  Its loads run on the pipes MTE2 and MTE1, its products on M, and its stores on FIX.
header: adv_api/matmul/matmul.h

params:
  cubeTiling: {type: TCubeTiling, python: tiling, pointer: true, doc: The shapes and the base block.}
  tpipe: {type: TPipe, python: pipe, pointer: true, reference: true, doc: The kernel's pipe.}
  sync:
    type: bool
    default: true
    doc: Whether the vector core waits for the cube core. A cube-only kernel ignores it.
  enAtomic:
    type: uint8
    default: 0
    range: [0, 3]
    doc: 1 adds the result to what global memory holds. 2 keeps the greater, and 3 the lesser.
  enSequentialWrite:
    type: bool
    default: false
    doc: Whether a tile is written densely at the start, and not at its place in the whole result.
  enPartialSum: {type: bool, default: false, doc: Whether it adds to the last tile in L0C.}
  gmResult: {name: gm, python: tensor, type: GlobalTensor<C>, access: write, memory: [GM], doc: The result.}
  localResult:
    name: c
    python: tensor
    type: LocalTensor<C>
    access: write
    memory: [UB, L1]
    doc: The result.
  batchA: {type: uint32, range: [1, 4294967295], doc: How many left matrices.}
  batchB:
    type: uint32
    range: [1, 4294967295]
    doc: How many right matrices. The fewer of the two each serve several of the others in turn.
  matrixStrideA: {type: uint32, default: 0, doc: "The elements between left matrices, or 0."}
  matrixStrideB: {type: uint32, default: 0, doc: "The elements between right matrices, or 0."}
  matrixStrideC: {type: uint32, default: 0, doc: Reserved.}
  batchSequential: {name: enSequentialWrite, type: bool, doc: True for a result in UB.}
  waitIterateBatch: {type: bool, default: false, doc: Whether `wait_iterate_batch` follows.}
  transpose:
    name: isTranspose
    python: transpose
    type: bool
    default: false
    doc: Whether its transpose is what lies in memory. Its `MatmulType` must allow that.

forms:
  matmul_product:
    dtype_columns: [A, B, C]
    dtypes:
      310p: [float16 float16 float16|float32, int8 int8 int8|int32|float16]
      a2:
        - float32 float32 float32|float16|bfloat16
        - float16 float16 float32|float16|bfloat16|int8
        - bfloat16 bfloat16 float32|float16|bfloat16|int8
        - int8 int8 int32|float16|int8
        - int4 int4 int32|float16
      "950":
        - float32 float32 float32|float16|bfloat16
        - float16 float16 float32|float16|bfloat16|int8
        - bfloat16 bfloat16 float32|float16|bfloat16|int8
        - int8 int8 int32|float16|bfloat16|int8
        - float8_e4m3fn|float8_e5m2 float8_e4m3fn|float8_e5m2 float32|float16|bfloat16
  matmul_operand:
    params:
      gm: {python: tensor, access: read, memory: [GM], doc: The first element of the core's share.}
      matrix:
        python: tensor
        access: read
        memory: [UB, L1]
        doc: The core's share in its own memory. From UB, it is copied at once.
      scalar: {doc: The value of every element.}
    overloads:
      global: {args: [gm, transpose]}
      local: {args: [matrix, transpose]}
      scalar: {args: [scalar], chips: [a2, 950]}
  matmul_scales:
    chips: [950]
    params:
      gm: {python: tensor, type: GlobalTensor<float8_e8m0fnu>, doc: A scale for each 32 terms.}
      matrix: {python: tensor, type: LocalTensor<float8_e8m0fnu>, doc: A scale for each 32 terms.}
    overloads:
      global: {args: [gm, transpose]}
      local: {args: [matrix, transpose]}

functions:
  REGIST_MATMUL_OBJ:
    description: >-
      Starts the objects. In a mixed kernel the cube core serves them from here on, and runs nothing
      that follows. In a cube-only kernel it is the vector cores that leave.
    python: register_matmul
    namespace: ""
    header: adv_api/matmul/matmul_intf.h
    macro: true
    needs: [cube, vector]
    constraints:
      - A mixed kernel calls it once, for all of its objects.
      - With `enable_mix_dual_master`, every core goes on.
      - Without a tiling, call the object's `init` next.
    params:
      workspace: {type: GlobalAddress<uint8>, doc: The system's workspace.}
      matmul: {type: Matmul, reference: true, doc: The `Matmul` to start.}
      matmul2: {type: Matmul, reference: true, doc: A second `Matmul`.}
      matmul3: {type: Matmul, reference: true, doc: A third `Matmul`.}
      matmul4: {type: Matmul, reference: true, doc: A fourth `Matmul`.}
      tiling2: {type: TCubeTiling, pointer: true, doc: The tiling of `matmul2`.}
      tiling3: {type: TCubeTiling, pointer: true, doc: The tiling of `matmul3`.}
      tiling4: {type: TCubeTiling, pointer: true, doc: The tiling of `matmul4`.}
    overloads:
      one: {args: [tpipe, workspace, matmul, cubeTiling]}
      untiled: {args: [tpipe, workspace, matmul]}
      two: {args: [tpipe, workspace, matmul, cubeTiling, matmul2, tiling2]}
      three: {args: [tpipe, workspace, matmul, cubeTiling, matmul2, tiling2, matmul3, tiling3]}
      four:
        args: [tpipe, workspace, matmul, cubeTiling, matmul2, tiling2, matmul3, tiling3, matmul4,
          tiling4]

structs:
  MatmulType:
    description: Where one matrix of a product lies, and how.
    compile_time: true
    as_type: true
    fields:
      pos: {type: TPosition, python: position, doc: "GM, a position in UB, or TSCM."}
      format: {type: CubeFormat, doc: The order of its elements.}
      T: {type: dtype, python: dtype, doc: The elements' type.}
      isTrans: {type: bool, default: false, doc: Whether it may be given transposed.}
      layout: {type: LayoutMode, default: NONE, doc: The axes of a batch.}
      ibShare: {type: bool, default: false, doc: Whether a block's vector cores share it in L1.}
      srcPos: {type: TPosition, default: GM, doc: Where a matrix at TSCM came from.}
  MatrixOffset:
    description: The place of a tile in the result.
    namespace: ""
    header: adv_api/matmul/matmul_config.h
    fields:
      offset: {type: int32, default: 0, doc: Its first element.}
      row: {type: int32, default: 0, doc: Its number along M.}
      col: {type: int32, default: 0, doc: Its number along N.}
      height: {type: int32, default: 0, doc: Its rows.}
      width: {type: int32, default: 0, doc: Its columns.}
    constructors:
      of_fields: {args: [], python: [offset, row, col, height, width]}

classes:
  Matmul:
    description: Multiplies matrices of any size on the cube core. `register_matmul` starts it.
    include: lib/matmul_intf.h
    cube_only_macro: ASCENDC_CUBE_ONLY
    declared_as: [MatmulImpl, MatmulClientBase, MatmulClient]
    model: MatmulHandle(A_TYPE::fields, B_TYPE::fields, C_TYPE::fields, BIAS_TYPE::fields, MM_CFG,
      asc_model::has_indices<B_TYPE>, asc_model::policy_of<MM_CB, MATMUL_POLICY<MM_CFG>>)
    template: [A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG]
    cpp_template:
      - class MM_CB = MatmulCallBackFunc<>
      - template <const auto&, typename...> class MATMUL_POLICY = Impl::Detail::MatmulPolicy
    params:
      A_TYPE: {type: MatmulType, python: a, element: A, aliases: [SrcAT, SrcT], doc: The left matrix.}
      B_TYPE: {type: MatmulType, python: b, element: B, aliases: [SrcBT], doc: The right matrix.}
      C_TYPE: {type: MatmulType, python: c, element: C, aliases: [DstT], doc: The result.}
      BIAS_TYPE:
        type: MatmulType
        python: bias
        element: D
        aliases: [BiasT]
        default: C_TYPE
        doc: The row that is added to each row of the result.
      MM_CFG:
        type: MatmulConfig
        python: matmul_config
        default: CFG_NORM
        doc: The schedule, and the features that it may use.
      matmulPolicy: {type: int32, default: 0, doc: "Ignored, as in pyasc."}
    constructors:
      of_types: {python: [A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, matmulPolicy]}
    methods:
      Init:
        description: Starts again with a new tiling. The matrices must be given anew.
        model: matmul::init(self, cubeTiling)
        constraints:
          - The base blocks fit L0A, L0B and L0C, and `depth_a1` and `depth_b1` of them fit L1.
        declared: void Init(const TCubeTiling* cubeTiling, TPipe* tpipe = nullptr)
        overloads:
          tiling: {args: [cubeTiling]}
          with_pipe: {args: [cubeTiling, tpipe]}
      SetOrgShape:
        description: Changes the shapes of the whole matrices, which give the strides.
        model: matmul::set_whole_shape
        params:
          orgM: {type: int32, range: [1, 2147483647], doc: The rows of the left matrix.}
          orgN: {type: int32, range: [1, 2147483647], doc: The columns of the right matrix.}
          orgKa: {type: int32, range: [1, 2147483647], doc: The columns of the left matrix.}
          orgKb: {type: int32, range: [1, 2147483647], doc: The rows of the right matrix.}
          orgKc:
            type: int32
            range: [0, 2147483647]
            default: 0
            doc: The columns of the result, or 0 for `org_n`.
        overloads:
          shared: {args: [orgM, orgN, orgKa]}
          separate: {args: [orgM, orgN, orgKa, orgKb, orgKc]}
      SetSingleShape:
        description: Changes the shape of this core's share.
        model: matmul::set_share
        params:
          singleM: {type: int32, doc: Its rows.}
          singleN: {type: int32, doc: Its columns.}
          singleK: {type: int32, doc: The terms of each sum.}
        args: [singleM, singleN, singleK]
      SetTail:
        description: The same as `set_single_shape`, where -1 keeps a length.
        model: matmul::set_share
        params:
          tailM: {type: int32, default: -1, doc: The rows of the share.}
          tailN: {type: int32, default: -1, doc: The columns of the share.}
          tailK: {type: int32, default: -1, doc: The terms of each sum.}
        args: [tailM, tailN, tailK]
      SetTensorA:
        description: Sets the left matrix, of M rows and K columns.
        form: matmul_operand
        model: matmul::set_left
        params:
          gm: {type: GlobalTensor<A>}
          matrix: {type: LocalTensor<A>}
          scalar: {type: A}
      SetTensorB:
        description: Sets the right matrix, of K rows and N columns.
        form: matmul_operand
        model: matmul::set_right
        params:
          gm: {type: GlobalTensor<B>}
          matrix: {type: LocalTensor<B>}
          scalar: {type: B}
      SetBias:
        description: >-
          Sets the row that is added to each row of the result. It counts only if the tiling has
          `is_bias`.
        form: matmul_operand
        model: matmul::set_bias
        params:
          gm: {type: GlobalTensor<D>}
          matrix: {type: LocalTensor<D>}
        overloads:
          global: {args: [gm]}
          local: {args: [matrix]}
          scalar: null
      DisableBias:
        description: Makes the products that follow add no bias.
        aliases: [ClearBias]
        model: matmul::clear_bias
      SetQuantScalar:
        description: Sets the one factor by which the result is quantised.
        model: matmul::set_factor
        params:
          quantScalar: {type: uint64, doc: "The factor's word, as `fixpipe` takes it."}
        args: [quantScalar]
      SetQuantVector:
        description: Sets a factor for each column, by which the result is quantised.
        model: matmul::set_factors
        params:
          words: {name: quantTensor, python: quant_vector, access: read, doc: The factors' words.}
        overloads:
          global:
            params:
              words: {type: GlobalTensor<uint64>, memory: [GM]}
            args: [words]
          local:
            params:
              words: {type: LocalTensor<uint64>, memory: [UB, L1]}
            args: [words]
            chips: [a2, 950]
      SetHF32:
        description: Chooses whether float32 operands are first rounded to HF32.
        python: set_hf32
        chips: [a2, 950]
        model: matmul::set_hf32
        params:
          enableHF32: {type: bool, python: enable_hf32, default: false, doc: Whether to round.}
          transMode:
            type: int32
            range: [0, 1]
            default: 0
            doc: >-
              0 rounds a tie to even, and 1 towards zero, as with `set_hf32_trans_mode`. CANN's page
              for this call says away from zero, which its other pages do not bear out.
        args: [enableHF32, transMode]
      SetBatchNum:
        description: In a cube-only kernel, says how many matrices `iterate_batch` takes.
        model: matmul::set_batch
        params:
          batchA: {type: int32, range: [1, 2147483647]}
          batchB: {type: int32, range: [1, 2147483647]}
        args: [batchA, batchB]
      SetWorkspace:
        description: >-
          Sets the global memory for the results of `iterate_n_batch`, or of an `iterate` that does
          not wait.
        model: matmul::set_workspace
        template: [T]
        params:
          tensor: {name: addr, type: GlobalTensor<T>, reference: true, doc: Each core needs its own.}
          addr: {type: GlobalAddress<T>, doc: Each core needs its own.}
          size: {type: int32, doc: Its elements.}
        overloads:
          tensor: {args: [tensor]}
          address: {args: [addr, size], model: "matmul::set_workspace(self, addr)"}
      Iterate:
        description: >-
          Computes the next tile, of `base_m` by `base_n`. `with matmul.iterate() as count:` is a loop
          over the tiles, as `while matmul.iterate():` is.
        form: matmul_product
        model: matmul::iterate
        returns: {type: bool, loops: true, doc: False if no tile was left.}
        constraints:
          - With `en_partial_sum`, the core's share is one tile.
          - Without `sync`, the first call computes every tile into the workspace.
        params:
          localCmatrix:
            type: LocalTensor<T>
            python: local_c_matrix
            keyword: true
            access: update
            memory: [L0C]
            doc: Where the sums go, for `fixpipe` to move.
          givenPartialSum: {name: enPartialSum, type: bool, python_default: false, doc: Whether it adds to them.}
        overloads:
          own: {template: [sync], args: [enPartialSum]}
          into:
            template: [sync, T]
            args: [givenPartialSum, localCmatrix]
            python: [givenPartialSum, sync, localCmatrix]
            chips: [a2, 950]
      IterateAll:
        description: Computes the whole of this core's share.
        form: matmul_product
        model: matmul::iterate_all
        template: [sync]
        params:
          enSequentialWrite: {doc: It has no effect here.}
          waitIterateAll: {type: bool, default: false, doc: Whether `wait_iterate_all` follows.}
          fakeMsg: {type: bool, default: false, doc: "Whether it only keeps step with the other core, and computes nothing."}
        overloads:
          global:
            args: [gmResult, enAtomic, enSequentialWrite, waitIterateAll, fakeMsg]
            python: [gmResult, enAtomic, sync, enSequentialWrite, waitIterateAll, fakeMsg]
            model: matmul::iterate_all(self, gm, enAtomic, waitIterateAll, fakeMsg, sync)
          local: {args: [localResult, enAtomic], chips: [a2, 950]}
      WaitIterateAll:
        description: Waits for an `iterate_all` that had `wait_iterate_all=True`.
        chips: [a2, 950]
        model: matmul::wait
      GetTensorC:
        description: Moves out the tile that `iterate` computed. In UB, it is ready for the vector unit.
        model: matmul::take_tile
        template: [sync]
        params:
          co2Local:
            type: LocalTensor<C>
            python: optional_tensor
            keyword: true
            access: write
            memory: [UB]
            doc: It is then filled from the start of `tensor`.
        overloads:
          local: {args: [localResult, enAtomic, enSequentialWrite], pipe: MTE2}
          global: {args: [gmResult, enAtomic, enSequentialWrite]}
          both:
            args: [gmResult, co2Local, enAtomic, enSequentialWrite]
            python: [gmResult, enAtomic, enSequentialWrite, sync, co2Local]
          cached:
            doc: After an `iterate` that does not wait.
            args: [enAtomic, enSequentialWrite]
            returns: {type: GlobalTensor<C>, doc: The next tile in the workspace.}
            model: matmul::next_cached_tile(self)
            chips: [a2, 950]
      AsyncGetTensorC:
        description: Starts to copy the next tile from the workspace.
        chips: [a2, 950]
        pipe: MTE2
        model: matmul::start_copy
        params:
          localResult: {python: c, memory: [UB]}
        args: [localResult]
      WaitGetTensorC:
        description: Makes the vector unit wait for the copy that `async_get_tensor_c` started.
        chips: [a2, 950]
        model: matmul::await_copy
      IterateBatch:
        description: Computes a batch of products, whose matrices lie as their types' `layout` says.
        form: matmul_product
        constraints:
          - Where the result's G is 1 and an operand's is not, each G products add up.
        params:
          partial:
            name: enPartialSum
            type: uint32
            keyword: true
            doc: Whether it adds to the last tile in L0C.
          atomic: {name: enAtomic, type: uint32, doc: As for `iterate_all`.}
        overloads:
          global:
            doc: In a mixed kernel.
            template: [sync, waitIterateBatch]
            args: [gmResult, batchA, batchB, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC, enPartialSum, enAtomic]
            model: matmul::serve_batch(self, gm, batchA, batchB, matrixStrideA, matrixStrideB,
              enPartialSum, enAtomic, sync, waitIterateBatch)
            chips: [a2, 950]
          local:
            doc: In a mixed kernel.
            template: [sync]
            args: [localResult, batchA, batchB, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC, enPartialSum, enAtomic]
            model: matmul::serve_batch(self, c, batchA, batchB, matrixStrideA, matrixStrideB,
              enPartialSum, enAtomic)
            chips: [a2, 950]
          direct_global:
            doc: In a cube-only kernel.
            args: [gmResult, partial, atomic, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC]
            python: [gmResult, partial, atomic, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC, sync]
            model: matmul::iterate_batch(self, gm, enPartialSum, enAtomic, matrixStrideA, matrixStrideB)
            declared: >-
              void IterateBatch(const GlobalTensor<DstT>& gm, bool enPartialSum, uint8_t enAtomic, bool
              enSequentialWrite, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0)
          direct_local:
            doc: In a cube-only kernel.
            args: [localResult, partial, atomic, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC]
            python: [localResult, partial, atomic, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC, sync]
            model: matmul::iterate_batch(self, c, enPartialSum, enAtomic, matrixStrideA, matrixStrideB)
            declared: >-
              void IterateBatch(const LocalTensor<DstT>& ub, bool enPartialSum, uint8_t enAtomic, bool
              enSequentialWrite, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0)
      IterateNBatch:
        description: Computes several batches, one after another, into the workspace.
        form: matmul_product
        chips: [a2, 950]
        model: matmul::serve_batches(self, batchLoop, batchA, batchB, matrixStrideA, matrixStrideB,
          enPartialSum, enAtomic, sync, waitIterateBatch)
        constraints:
          - The config has `is_n_batch`.
        params:
          batchLoop: {type: uint32, doc: How many batches.}
        template: [sync, waitIterateBatch]
        args: [batchLoop, batchA, batchB, batchSequential, matrixStrideA, matrixStrideB, matrixStrideC,
          enPartialSum, enAtomic]
        overloads:
          cached:
            python: [batchLoop, batchA, batchB, batchSequential, matrixStrideA, matrixStrideB,
              matrixStrideC, sync, waitIterateBatch, enPartialSum, enAtomic]
      WaitIterateBatch:
        description: >-
          Waits for an `iterate_batch` or an `iterate_n_batch` that had `wait_iterate_batch=True`.
        chips: [a2, 950]
        model: matmul::wait
      GetBatchTensorC:
        description: Waits for the next batch of an `iterate_n_batch` that did not wait.
        aliases: [GetBatchC]
        chips: [a2, 950]
        template: [sync]
        params:
          enSequentialWrite: {doc: Reserved.}
          localResult: {memory: [UB]}
        overloads:
          cached:
            args: [batchA, batchB, enSequentialWrite]
            returns: {type: GlobalTensor<C>, doc: The batch in the workspace.}
            model: matmul::next_cached_batch(self, batchA, batchB)
          local:
            args: [localResult, batchA, batchB, enSequentialWrite]
            pipe: MTE2
            model: matmul::take_batch(self, c, batchA, batchB)
      End:
        description: Gives up the cube core's buffers, for another object to use.
        model: matmul::end
      SetSubBlockIdx:
        description: In a cube-only kernel, says which vector core the work is for.
        model: matmul::set_client
        params:
          subBlockIdx: {type: uint8, range: [0, 1], doc: Its number in the block.}
        args: [subBlockIdx]
      GetSubBlockIdx:
        description: Which vector core the work is for, as `set_sub_block_idx` said.
        model: matmul::client
        effect: reads
        returns: {type: uint8}
      SetSelfDefineData:
        description: Keeps a word for the callbacks, which only C++ for the chip can give it.
        chips: [a2, 950]
        model: matmul::keep_for_callbacks(self)
        declared: void SetSelfDefineData(const uint64_t dataPtr)
        params:
          dataPtr: {type: uint64, doc: A number for the callbacks.}
          address:
            name: dataPtr
            type: GlobalAddress<uint8>
            kind: address
            doc: An address for the callbacks.
        overloads:
          word: {args: [dataPtr]}
          address: {args: [address]}
      SetUserDefInfo:
        description: Keeps the address of a tiling for the callbacks.
        chips: [a2, 950]
        model: matmul::keep_for_callbacks(self)
        declared: void SetUserDefInfo(const uint64_t tilingPtr)
        params:
          tilingPtr: {type: uint64, doc: "The tiling's address, as a number."}
          address:
            name: tilingPtr
            type: GlobalAddress<uint8>
            kind: address
            doc: The tiling's address.
        overloads:
          word: {args: [tilingPtr]}
          address: {args: [address]}
      SetSparseIndex:
        description: >-
          Sets the places of a sparse right matrix's elements. Only C++ has that matrix's type.
        chips: [a2]
        model: matmul::set_indices
        constraints:
          - The kernel is cube-only, the config has `do_multi_data_load`, and the matrix is transposed.
        params:
          indexGlobal: {type: GlobalTensor<uint8>, doc: "Two bits for each element, in strips of 8 bytes."}
        args: [indexGlobal]
      GetOffsetC:
        description: Tells where in the result the last tile lies. CANN has reserved it.
        params:
          isTurnOnDebug: {type: bool, default: true, doc: Reserved.}
        template: [isTurnOnDebug]
        returns: {type: MatrixOffset, doc: The place of the last tile.}
      SetLocalWorkspace:
        description: Sets the UB in which the object changes layouts.
        chips: [310p, 950]
        params:
          tmpBuffer: {type: LocalTensor<uint8>, doc: Scratch space in UB.}
        args: [tmpBuffer]
      SetAntiQuantScalar:
        description: Says how the 310P widens an int8 right matrix to float16.
        chips: [310p]
        params:
          offsetScalar: {type: A, doc: "What is added to each element, before the factor."}
          scaleScalar: {type: A, doc: The factor.}
        args: [offsetScalar, scaleScalar]
      SetAntiQuantVector:
        description: Says for each column how the 310P widens an int8 right matrix to float16.
        chips: [310p]
        params:
          offsetTensor:
            type: LocalTensor<A>
            doc: What is added to each column, before its factor.
          scaleTensor: {type: LocalTensor<A>, doc: The factors.}
        args: [offsetTensor, scaleTensor]
      SetTensorScaleA:
        description: Sets the scales of the left matrix. Only C++ has such a matrix's type.
        form: matmul_scales
      SetTensorScaleB:
        description: Sets the scales of the right matrix. Only C++ has such a matrix's type.
        form: matmul_scales
        params:
          transpose: {default: true}

handwritten:
  SparseMatmulType:
    description: The type of an int8 right matrix that holds two of every four terms.
    declared:
      - >-
        template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE, bool
        ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false> struct
        SparseMatmulType
    chips: [a2]
    model: matmul.h
  MatmulCallBackFunc:
    description: >-
      The author's own functions for the loads and the store, as a `Matmul`'s sixth argument. The
      model takes only `nullptr` for each.
    declared:
      - template <auto DataCopyOut, auto CopyA1, auto CopyB1> struct MatmulCallBackFunc
    chips: [a2, 950]
    model: matmul_policies.h
  TrianUpperMatmulPolicy:
    description: >-
      As a `Matmul`'s seventh argument, leaves out the tiles below the diagonal of a core's share. It
      is in `Impl::Detail`, as `TrianLowerMatmulPolicy` is, which leaves out those above.
    declared: ["template <const auto& MM_CFG, typename... Types> struct TrianUpperMatmulPolicy"]
    chips: [a2, 950]
    model: matmul_policies.h
  NBuffer33MatmulPolicy:
    description: >-
      As a `Matmul`'s seventh argument, keeps 3 by 3 blocks of the left matrix in L1. It is in
      `Impl::Detail`, and serves only `IterateAll`, in a cube-only kernel with the MDL config.
    declared: ["template <const auto& MM_CFG, typename... Types> struct NBuffer33MatmulPolicy"]
    chips: [a2, 950]
    model: matmul_policies.h
  GetMmDstType:
    description: For an operand's type, its `Type` is that of the sums in L0C.
    declared: ["template <typename T> struct GetMmDstType"]
    model: matmul_policies.h
