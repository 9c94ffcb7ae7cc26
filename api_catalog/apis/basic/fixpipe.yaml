version: 1
title: Results of the cube unit
description: Moves a result out of L0C, and on its way scales it, rounds it and changes its layout.
header: basic_api/kernel_operator_fixpipe_intf.h
example: basic_mmad

params:
  dst: {memory: [L1], doc: The tensor to copy to.}
  src: {type: LocalTensor<U>, memory: [L0C], doc: "The result, in the layout Nz."}
  intriParams: {type: FixpipeParamsV220, python: params, doc: The sizes and the conversion.}
  cbufWorkspace:
    type: LocalTensor<S>
    access: read
    memory: [L1]
    doc: A word like `deq_scalar` for each column, for the modes whose names start with `V`.
  config: {type: FixpipeConfig, default: CFG_ROW_MAJOR, doc: The layout of the destination.}
  S: {default: uint64}
  isUnitFlag: {type: bool, default: false, doc: Whether to clear every unit flag of L0C.}

constants:
  CFG_NZ:
    type: FixpipeConfig
    value: [NZ, false]
    description: The result stays in fractals.
  CFG_ROW_MAJOR:
    type: FixpipeConfig
    value: [ROW_MAJOR, false]
    description: The result becomes a row-major matrix.
  CFG_COLUMN_MAJOR:
    type: FixpipeConfig
    value: [COLUMN_MAJOR, false]
    description: The result becomes a column-major matrix, on the 950.

enums:
  CO2Layout:
    header: basic_api/kernel_struct_fixpipe.h
    description: The layout of a result outside L0C.
    members:
      NZ: {value: 0, doc: "In fractals, as in L0C."}
      ROW_MAJOR: {value: 1, doc: Row after row.}
      COLUMN_MAJOR: {value: 2, doc: "Column after column, on the 950."}
  QuantMode_t:
    description: >-
      How a result changes its type. A `V` at the start means a factor for each column. Only the
      950 has the modes after `VREQ8`.
    python: QuantModes
    namespace: ""
    scoped: true
    members:
      NoQuant: {value: 0, doc: The type stays.}
      F322F16: {value: 1, doc: float32 is rounded to float16.}
      F322BF16: {value: 2, doc: float32 is rounded to bfloat16.}
      DEQF16: {value: 3, doc: int32 is scaled to float16.}
      VDEQF16: {value: 4, doc: "As `DEQF16`, by columns."}
      QF322B8_PRE: {value: 5, doc: float32 is scaled and shifted to 8 bits.}
      VQF322B8_PRE: {value: 6, doc: "As `QF322B8_PRE`, by columns."}
      REQ8: {value: 7, doc: int32 is scaled and shifted to 8 bits.}
      VREQ8: {value: 8, doc: "As `REQ8`, by columns."}
      QF322FP8_PRE: {value: 9, doc: float32 is scaled to float8_e4m3fn.}
      VQF322FP8_PRE: {value: 10, doc: "As `QF322FP8_PRE`, by columns."}
      QF322HIF8_PRE: {value: 11, doc: "float32 is scaled to hifloat8, with ties away from zero."}
      VQF322HIF8_PRE: {value: 12, doc: "As `QF322HIF8_PRE`, by columns."}
      QF322HIF8_PRE_HYBRID:
        value: 13
        doc: float32 is scaled to hifloat8, with its hybrid rounding.
      VQF322HIF8_PRE_HYBRID: {value: 14, doc: "As `QF322HIF8_PRE_HYBRID`, by columns."}
      QS322BF16_PRE: {value: 15, doc: int32 is scaled to bfloat16.}
      VQS322BF16_PRE: {value: 16, doc: "As `QS322BF16_PRE`, by columns."}
      QF322F16_PRE: {value: 17, doc: float32 is scaled to float16.}
      VQF322F16_PRE: {value: 18, doc: "As `QF322F16_PRE`, by columns."}
      QF322BF16_PRE: {value: 19, doc: float32 is scaled to bfloat16.}
      VQF322BF16_PRE: {value: 20, doc: "As `QF322BF16_PRE`, by columns."}
      QF322F32_PRE: {value: 21, doc: float32 is scaled.}
      VQF322F32_PRE: {value: 22, doc: "As `QF322F32_PRE`, by columns."}
  ReluMode:
    description: What the 950 does with a negative result.
    members: {NO_RELU: 0, NORMAL_RELU: 1, SCALAR_RELU: 2, VECTOR_RELU: 3}
  ClipReluMode:
    description: Whether the 950 also bounds a result from above.
    members: {NOCLIP_RELU: 0, CLIP_RELU: 1}

structs:
  FixpipeConfig:
    header: basic_api/kernel_struct_fixpipe.h
    description: What `fixpipe` must know at compile time.
    compile_time: true
    fields:
      format: {type: CO2Layout, python: layout, doc: The layout of the destination.}
      isToUB: {type: bool, python: is_to_ub, default: false, doc: Whether it is in the 950's UB.}
    constructors:
      of_layout: {args: [format]}
      of_fields: {args: [format, isToUB]}
  FixpipeParamsV220:
    header: basic_api/kernel_struct_fixpipe.h
    description: The block of a result that `fixpipe` moves, and how it changes on its way.
    aliases: [FixpipeParamsM300, FixpipeParamsM310]
    fields:
      nSize: {type: uint16, default: 0, range: [0, 4095], doc: The columns to move.}
      mSize: {type: uint16, default: 0, doc: The rows to move.}
      srcStride: {type: uint16, default: 0, doc: "The rows of the source, with its padding."}
      dstStride:
        type: uint32
        default: 0
        doc: >-
          The elements from row to row. If the result stays in fractals, the blocks of 32 bytes
          from one column of them to the next.
      quantPre: {type: QuantMode_t, default: NoQuant, doc: How the type changes.}
      deqScalar:
        type: uint64
        default: 0
        doc: >-
          Bits 13 to 31 are the top of a float32 factor. Bits 37 to 45 are an offset for an 8-bit
          result, and bit 46 says that it is signed.
      ndNum: {type: uint16, default: 1, doc: The number of row-major matrices.}
      srcNdStride: {type: uint16, default: 0, range: [0, 512], doc: The fractals between sources.}
      dstNdStride: {type: uint16, default: 0, doc: The elements from matrix to matrix.}
      reluEn: {type: bool, default: false, doc: Whether negative elements become zero.}
      unitFlag:
        type: uint8
        default: 0
        range: [0, 3]
        doc: 2 waits until `mmad` hands the result over. 3 also hands its place back.
      isChannelSplit: {type: bool, default: false, doc: Whether float32 fractals get 8 columns.}
    constructors:
      of_fields:
        args: [nSize, mSize, srcStride, dstStride, reluEn, quantPre, deqScalar, ndNum, srcNdStride,
               dstNdStride, unitFlag, isChannelSplit]
        python: [nSize, mSize, srcStride, dstStride, quantPre, deqScalar, ndNum, srcNdStride,
                 dstNdStride, reluEn, unitFlag, isChannelSplit]
      of_sizes:
        cpp_only: true
        args: [nSize, mSize, srcStride, dstStride, reluEn]
      unsplit:
        cpp_only: true
        args: [nSize, mSize, srcStride, dstStride, reluEn, quantPre, deqScalar, ndNum, srcNdStride,
               dstNdStride, unitFlag]
  DataCopyCO12DstParams:
    header: basic_api/kernel_struct_data_copy.h
    description: >-
      The block of a result that `data_copy` moves out of L0C. The factors and the number of
      matrices come from registers.
    fields:
      sid: {type: uint8, default: 0, doc: Reserved.}
      nSize: {type: uint16, default: 0, range: [0, 4095], doc: The columns to move.}
      mSize: {type: uint16, default: 0, doc: The rows to move.}
      dstStride: {type: uint32, default: 0, doc: As in `FixpipeParamsV220`.}
      srcStride: {type: uint16, default: 0, doc: "The rows of the source, with its padding."}
      unitFlag: {type: uint8, default: 0, range: [0, 3], doc: As in `FixpipeParamsV220`.}
      clipReluPre: {type: uint8, default: 0, range: [0, 0], doc: Reserved on these chips.}
      eltWiseOp: {type: uint8, default: 0, range: [0, 0], doc: Reserved on these chips.}
      quantPre: {type: QuantMode_t, default: NoQuant, doc: How the type changes.}
      reluPre: {type: uint8, default: 0, range: [0, 1], doc: 1 makes negative elements zero.}
      channelSplit: {type: bool, default: false, doc: Whether float32 fractals get 8 columns.}
      nz2ndEn: {type: bool, python: nz2nd_en, default: false, doc: Whether it becomes row-major.}
    constructors:
      of_fields:
        args: [nSize, mSize, dstStride, srcStride, quantPre, reluPre, channelSplit, nz2ndEn]
        python: [nSize, mSize, dstStride, srcStride, quantPre, reluPre, channelSplit, nz2ndEn,
                 unitFlag]
  Nz2NdParams:
    description: Several row-major results of one `fixpipe`, on the 950.
    fields:
      ndNum: {type: uint16, default: 1, doc: The number of matrices.}
      srcNdStride: {type: uint16, default: 0, doc: The rows of 16 elements between sources.}
      dstNdStride: {type: uint32, default: 0, doc: The elements from matrix to matrix.}
    constructors:
      of_fields: {chips: [950], args: [ndNum, srcNdStride, dstNdStride]}
  FixpipeParamsArch3510:
    header: basic_api/kernel_struct_fixpipe.h
    description: The 950's own form of `FixpipeParamsV220`.
    template: [format]
    params:
      format: {type: CO2Layout, python: layout, default: ROW_MAJOR, doc: As in the call's `config`.}
    fields:
      preReluMode: {type: ReluMode, default: NO_RELU, doc: What becomes of negative elements.}
      preClipReluMode: {type: ClipReluMode, default: NOCLIP_RELU, doc: Whether to bound the rest.}
      reluScalar: {type: uint64, default: 0, doc: The bits of one slope for negative elements.}
      vectorRelu: {type: uint64, default: 0, doc: The address of a slope for each column.}
      nSize: {type: uint16, default: 0, range: [0, 4095], doc: The columns to move.}
      mSize: {type: uint16, default: 0, doc: The rows to move.}
      srcStride: {type: uint16, default: 0, doc: "The rows of the source, with its padding."}
      dstStride: {type: uint32, default: 0, doc: The elements between rows or columns.}
      quantPre: {type: QuantMode_t, default: NoQuant, doc: How the type changes.}
      deqScalar: {type: uint64, default: 0, doc: As in `FixpipeParamsV220`.}
      reluEn: {type: bool, default: false, doc: Whether negative elements become zero.}
      unitFlag: {type: uint8, default: 0, range: [0, 3], doc: As in `FixpipeParamsV220`.}
      dualDstCtl:
        type: uint8
        default: 0
        doc: 1 shares the rows between the two vector cores' UB, and 2 the columns.
      subBlockId:
        type: bool
        default: false
        doc: If `dual_dst_ctl` is 0, whether the second vector core takes it all.
      params: {type: Nz2NdParams, default: {}, doc: The number of row-major matrices.}
      isChannelSplit: {type: bool, default: false, doc: Whether float32 fractals get 8 columns.}
    constructors:
      of_sizes:
        chips: [950]
        args: [nSize, mSize, srcStride, dstStride]
        python: [nSize, mSize, srcStride, dstStride, format, quantPre, deqScalar, reluEn, unitFlag,
                 dualDstCtl, subBlockId, params, isChannelSplit]

functions:
  Fixpipe:
    description: >-
      Moves a result from L0C to global memory or L1. It obeys the atomic mode. In fractals, 8-bit
      results get 32 columns each.
    constraints:
      - "`quant_pre` suits the two types."
      - If the result stays in fractals, `n_size` is a multiple of 16, or of 8 when they are split.
      - On A2, a result that goes to L1 stays in fractals.
    pipe: FIX
    template: [T, U, config]
    dtype_columns: [T, U]
    overloads:
      out:
        args: [globalDst, src, intriParams]
        dtypes:
          a2: [int8|uint8|floats float32, int8|uint8|float16|int32 int32]
          950: [int8|uint8|floats float32, int8|uint8|float16|bfloat16|int32 int32]
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::fixpipe
      out_by_columns:
        like: out
        template: [T, U, config, S]
        args: [globalDst, src, cbufWorkspace, intriParams]
        dtype_columns: [T, U, S]
        dtypes:
          a2: [int8|uint8|floats float32 uint64, int8|uint8|float16|int32 int32 uint64]
          950: [int8|uint8|floats float32 uint64, int8|uint8|float16|bfloat16|int32 int32 uint64]
        footprints:
          cbufWorkspace: elements(intriParams.nSize)
        model: cube::fixpipe(dst, src, cbufWorkspace, intriParams, config)
      local:
        like: out
        args: [dst, src, intriParams]
        dtypes:
          a2: [int8|uint8|float16|bfloat16 float32, int8|uint8|float16 int32]
      local_by_columns:
        like: out_by_columns
        args: [dst, src, cbufWorkspace, intriParams]
        dtypes:
          a2: [int8|uint8|float16|bfloat16 float32 uint64, int8|uint8|float16 int32 uint64]
      out_3510:
        args: [globalDst, src, intriParams]
        params:
          dst: {memory: [L1, UB]}
          intriParams: {type: FixpipeParamsArch3510}
          cbufWorkspace: {type: LocalTensor<uint64>}
        dtypes:
          950: [int8|uint8|floats|float8_e4m3fn|hifloat8 float32,
                int8|uint8|float16|bfloat16|int32 int32]
      out_by_columns_3510: {like: out_3510, args: [globalDst, src, cbufWorkspace, intriParams]}
      local_3510: {like: out_3510, args: [dst, src, intriParams]}
      local_by_columns_3510: {like: out_3510, args: [dst, src, cbufWorkspace, intriParams]}

  SetFixPipeConfig:
    description: Says where a `data_copy` out of L0C finds the factor of each column.
    pipe: S
    params:
      quantPre:
        type: LocalTensor<T>
        access: read
        memory: [FB]
        doc: A word like `deq_scalar` for each column.
      reluPre: {type: LocalTensor<T>, doc: Reserved.}
      setRelu: {type: bool, default: false, doc: Reserved.}
    dtypes:
      a2 950: [uint64]
    overloads:
      both:
        template: [T]
        args: [reluPre, quantPre, isUnitFlag]
        model: cube::set_column_factors(quantPre, isUnitFlag)
      one:
        template: [T, setRelu]
        args: [quantPre, isUnitFlag]
        params:
          quantPre: {name: preData}
        dtypes:
          a2 950: [uint64, int32, float32]
        model: cube::set_column_factors(preData, isUnitFlag, setRelu)
  SetFixpipePreQuantFlag:
    description: Sets the one factor of a `data_copy` out of L0C.
    python: set_fix_pipe_pre_quant_flag
    pipe: S
    chips: [a2, 950]
    args: [word]
    params:
      word: {name: config, type: uint64, doc: A word like `deq_scalar`.}
    model: cube::set_factor
  SetFixpipeNz2ndFlag:
    description: Sets how many row-major matrices a `data_copy` out of L0C makes.
    python: set_fixpipe_nz2nd_flag
    pipe: S
    args: [ndNum, srcNdStride, dstNdStride]
    params:
      ndNum: {type: uint16, doc: The number of matrices.}
      srcNdStride:
        type: uint16
        doc: From source to source, in fractals, or on the 950 in rows of 16 elements.
      dstNdStride: {type: uint32, doc: The elements from matrix to matrix.}
    model: cube::set_matrices
    overloads:
      any:
        chips: [a2, 950]
      narrow:
        cpp_only: true
        chips: [a2]
        params:
          dstNdStride: {type: uint16}
