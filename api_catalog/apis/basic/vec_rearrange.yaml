version: 1
title: Rearranging elements
description: Masked copies, transposes and interleavings within UB.
header: basic_api/kernel_operator_vec_transpose_intf.h

enums:
  TransposeType:
    header: basic_api/kernel_struct_transpose.h
    description: >-
      A change of layout. `asc.transpose` takes `NONE`, `ND2ND_B16`, `NCHW2NHWC` and `NHWC2NCHW`,
      and `asc.adv.transpose` the others. NZ is in fractals, and ND row-major.
    members:
      TRANSPOSE_TYPE_NONE: {value: 0, doc: Nothing is done.}
      TRANSPOSE_NZ2ND_0213: {value: 1, doc: "[B, N, S, D] becomes [B, S, N, D]."}
      TRANSPOSE_NZ2NZ_0213: {value: 2, doc: "[B, N, S, D] becomes [B, S, N, D]."}
      TRANSPOSE_NZ2NZ_012_WITH_N: {value: 3, doc: "[B, S, N * D] becomes [B, N, S, D]."}
      TRANSPOSE_NZ2ND_012_WITH_N: {value: 4, doc: "[B, S, N * D] becomes [B, N, S, D]."}
      TRANSPOSE_NZ2ND_012_WITHOUT_N: {value: 5, doc: "[B, N, S, D] becomes [B, S, N * D]."}
      TRANSPOSE_NZ2NZ_012_WITHOUT_N: {value: 6, doc: "[B, N, S, D] becomes [B, S, N * D]."}
      TRANSPOSE_ND2ND_ONLY: {value: 7, doc: A matrix is transposed.}
      TRANSPOSE_ND_UB_GM: {value: 8, doc: Reserved.}
      TRANSPOSE_GRAD_ND_UB_GM: {value: 9, doc: Reserved.}
      TRANSPOSE_ND2ND_B16: {value: 10, doc: A matrix of 16 by 16 elements of 16 bits.}
      TRANSPOSE_NCHW2NHWC: {value: 11, doc: The channels move from second to last.}
      TRANSPOSE_NHWC2NCHW: {value: 12, doc: The channels move from last to second.}
      TRANSPOSE_ND2ND_021: {value: 13, doc: "The last two axes swap, on the 950."}
      TRANSPOSE_ND2ND_102: {value: 14, doc: "The first two of three axes swap, on the 950."}
      TRANSPOSE_ND2ND_210: {value: 15, doc: "The outer two of three axes swap, on the 950."}
      TRANSPOSE_ND2NZ_WITH_INTLV: {value: 16, doc: "A matrix goes into fractals, by interleaving."}

structs:
  CopyRepeatParams:
    header: basic_api/kernel_struct_data_copy.h
    description: The strides of `copy`, in blocks of 32 bytes. Contiguous tensors have 1, 1, 8, 8.
    fields:
      dstStride: {type: uint16, default: 0, doc: From block to block within a repeat of `dst`.}
      srcStride: {type: uint16, default: 0, doc: From block to block within a repeat of `src`.}
      dstRepeatSize:
        type: uint16
        default: 8
        python_default: 0
        range: [0, 4095]
        doc: From repeat to repeat of `dst`.
      srcRepeatSize:
        type: uint16
        default: 8
        python_default: 0
        range: [0, 4095]
        doc: From repeat to repeat of `src`.
  TransposeParamsExt:
    header: basic_api/kernel_struct_transpose.h
    description: >-
      The shape and the change of layout of `transpose`. A plane of `h_size * w_size` elements holds
      at most 4095, and fills whole blocks.
    fields:
      nSize: {type: uint16, default: 0, doc: The number of images.}
      cSize: {type: uint16, default: 0, range: [0, 4095], doc: The number of channels.}
      hSize: {type: uint16, default: 0, doc: An image's height.}
      wSize: {type: uint16, default: 0, doc: An image's width.}
      transposeType: {type: TransposeType, default: TRANSPOSE_ND2ND_B16, doc: The change of layout.}
  TransDataTo5HDParams:
    header: basic_api/kernel_struct_transpose.h
    description: >-
      The repeats of `trans_data_to_5hd`. With exactly one repeat, the chip adds each stride once
      before it starts, so leave them 0 then.
    fields:
      dstHighHalf: {type: bool, default: false, doc: Whether bytes go to the blocks' upper halves.}
      srcHighHalf: {type: bool, default: false, doc: Whether bytes come from the upper halves.}
      repeatTimes: {type: uint8, default: 1, doc: How many repeats to run.}
      dstRepStride:
        type: uint16
        default: 0
        doc: From repeat to repeat of each block written, in blocks.
      srcRepStride:
        type: uint16
        default: 0
        doc: From repeat to repeat of each block read, in blocks.

params:
  dst0: {type: LocalTensor<T>, access: write, memory: [UB], doc: The first result.}
  dst1: {type: LocalTensor<T>, access: write, memory: [UB], doc: The second result.}

forms:
  two_by_two:
    pipe: V
    params:
      count: {doc: The elements of each tensor. It is even.}
    template: [T]
    dtypes:
      950: [integers, floats]
    overloads:
      l2:
        args: [dst0, dst1, src0, src1, count]
        footprints:
          dst0: elements(count)
          dst1: elements(count)
          src0: elements(count)
          src1: elements(count)

functions:
  Copy:
    header: basic_api/kernel_operator_data_copy_intf.h
    description: Copies elements within UB, under a mask and with strides.
    constraints:
      - >-
        In count mode, unlike in other instructions, the mask is the number of elements of each
        repeat, and `repeat_time` still counts.
    pipe: V
    params:
      repeatTime: {python: repeat_time}
      repeatParams: {type: CopyRepeatParams, doc: The block and repeat strides.}
      count: {type: uint32}
    template: [T, isSetMask]
    dtypes:
      a2: [lane_integers, floats]
      950: [integers, floats, float8s, float4s]
    overloads:
      l0:
        args: [dst, src, mask, repeatTime, repeatParams]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          dst: copied(repeatParams.dstStride, repeatParams.dstRepeatSize, repeatTime)
          src: copied(repeatParams.srcStride, repeatParams.srcRepeatSize, repeatTime)
        model: vector::copy
        model_lacks: [int8, uint8]
      l1:
        like: l0
        args: [dst, src, maskBits, repeatTime, repeatParams]
      l2:
        args: [dst, src, count]
        footprints:
          dst: elements(count)
          src: elements(count)
        model: vector::copy_elements
        dtypes:
          a2: []
          950: [integers, floats]
  Transpose:
    description: Transposes a matrix of 16 by 16 elements, or moves the channels of some images.
    pipe: V
    template: [T]
    overloads:
      matrix:
        doc: A matrix of 16 by 16 elements. `dst` may be `src`.
        args: [dst, src]
        footprints:
          dst: elements(256)
          src: elements(256)
        model: vector::transpose_matrix
        dtypes:
          310p a2 950: [int16, uint16, float16]
      ext:
        params:
          sharedTmpBuffer:
            type: LocalTensor<uint8>
            access: write
            memory: [UB]
            doc: >-
              Working space, in tiles of 512 bytes, or 1024 for 8-bit elements: `c_size + 2` of them
              towards NHWC, and `2 * c_size + 1` towards NCHW. The 310P needs none.
          transposeParams: {type: TransposeParamsExt, python: params, doc: The shape and layouts.}
        args: [dst, src, sharedTmpBuffer, transposeParams]
        footprints:
          dst: transposed(transposeParams)
          src: transposed(transposeParams)
          sharedTmpBuffer: transpose_scratch(transposeParams, size_of(T))
        model: vector::transpose(dst, src, transposeParams)
        dtypes:
          310p a2: [int8, uint8, lane_integers, float16, float32]
          950: [int8, uint8, lane_integers, floats, float8s, complex32]
  TransDataTo5HD:
    python: trans_data_to_5hd
    description: >-
      Transposes 16 blocks that may lie anywhere. The elements in one place of all 16 make one block
      of the result if they have 16 bits, two blocks if 32, and half a block if 8.
    pipe: V
    params:
      dstList: {type: "LocalTensor<T>[16]", access: write, memory: [UB], doc: The result's blocks.}
      srcList: {type: "LocalTensor<T>[16]", access: read, memory: [UB], doc: The source's blocks.}
      dstAddresses: {name: dstList, type: "uint64[16]", doc: The addresses of the result's blocks.}
      srcAddresses: {name: srcList, type: "uint64[16]", doc: The addresses of the source's blocks.}
      dst: {type: LocalTensor<uint64>, access: read, doc: The 16 addresses of the result's blocks.}
      src: {type: LocalTensor<uint64>, doc: The 16 addresses of the source's blocks.}
      nchwconvParams: {type: TransDataTo5HDParams, python: params, doc: The repeats.}
      T: {python_default: float16}
    template: [T]
    dtypes:
      310p a2: [int8, uint8, lane_integers, float16, float32]
      950: [int8, uint8, lane_integers, floats]
    overloads:
      tensors:
        args: [dstList, srcList, nchwconvParams]
        model: vector::transpose_blocks(dstList, srcList, nchwconvParams, T)
      addresses:
        args: [dstAddresses, srcAddresses, nchwconvParams]
        model: vector::transpose_blocks
      tables:
        args: [dst, src, nchwconvParams]
        footprints:
          dst: elements(16)
          src: elements(16)
        model: vector::transpose_blocks
  Interleave:
    header: basic_api/kernel_operator_vec_duplicate_intf.h
    description: Takes elements from two tensors in turn. They fill `dst0`, and then `dst1`.
    form: two_by_two
    model: vector::interleave
  DeInterleave:
    header: basic_api/kernel_operator_vec_duplicate_intf.h
    description: Deals out the elements of `src0`, and then of `src1`, to two tensors in turn.
    form: two_by_two
    model: vector::deinterleave
    overloads:
      single:
        doc: From one tensor.
        params:
          srcCount: {type: int32, range: [0, 2147483647], doc: The elements of `src`. It is even.}
        args: [dst0, dst1, src, srcCount]
        footprints:
          dst0: elements(srcCount / 2)
          dst1: elements(srcCount / 2)
          src: elements(srcCount)
  VectorPadding:
    header: basic_api/kernel_operator_vec_vpadding_intf.h
    description: Makes the padding that belongs beside each block, from the block's own elements.
    form: unary
    params:
      padMode:
        type: uint8
        range: [0, 2]
        doc: >-
          0 repeats the element at the edge. 1 mirrors the block. 2 mirrors it about the element at
          the edge, and ends with a zero.
      padSide: {type: bool, doc: "Whether the edge is the block's end, rather than its start."}
      count: {type: uint32}
    dtypes:
      310p: [lane_integers, float16, float32]
    overloads:
      l2: {args: [dst, src, padMode, padSide, count]}
      l0: {args: [dst, src, padMode, padSide, mask, repeatTime, repeatParams]}
      l1: {args: [dst, src, padMode, padSide, maskBits, repeatTime, repeatParams]}
