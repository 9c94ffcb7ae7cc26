version: 1
title: Vector dequantization
description: Scaling integers into a narrower type, by factors that are kept in a register.
header: basic_api/kernel_operator_vec_vconv_intf.h

structs:
  VdeqInfo:
    header: basic_api/kernel_struct_vdeq.h
    description: The factors for each of the 16 places in a block of int16.
    fields:
      vdeqScale: {type: "float32[16]", python: scale, doc: The factor of each place.}
      vdeqOffset: {type: "int16[16]", python: offset, doc: What is added at each place.}
      vdeqSignMode: {type: "bool[16]", python: sign_mode, doc: Whether each result is signed.}

functions:
  SetDeqScale:
    description: Sets the factors of `cast_dequant`, `add_deq_relu`, and `cast` of int32 to float16.
    pipe: S
    model: vector::set_deq_scale
    overloads:
      half:
        doc: For a result of float16.
        params:
          scale: {type: float16, doc: What each element is multiplied by.}
        args: [scale]
      bytes:
        doc: For results of 8 bits, with the same factors for every element.
        params:
          scale: {type: float32, doc: The scale. Only the top 10 bits of its fraction count.}
          offset: {type: int16, doc: The offset. Only its low 9 bits count.}
          signMode: {type: bool, doc: Whether the result is signed.}
        args: [scale, offset, signMode]
      table:
        doc: For results of 8 bits, with factors for each place in a block.
        params:
          vdeq:
            type: LocalTensor<T>
            access: write
            memory: [UB]
            doc: Takes the 16 sets of factors, and must keep them while they are in use.
          vdeqInfo: {type: VdeqInfo, doc: The factors to put in `vdeq`.}
        template: [T]
        args: [vdeq, vdeqInfo]
        footprints:
          vdeq: elements(16)
        dtypes:
          310p a2 950: [uint64]
  CastDequant:
    aliases: [CastDeq]
    description: Scales each element by the factors of `set_deq_scale`, then rounds and narrows it.
    formula: dst[i] = cast(src[i] * scale + offset)
    constraints:
      - >-
        The 16 results from a block of int16 fill half a block of `dst`, and the other half is left
        as it was. So `dst` spans as many bytes as `src`.
    form: unary
    params:
      src: {type: LocalTensor<U>}
      count: {type: uint32}
      isVecDeq:
        type: bool
        default: true
        doc: Whether each place in a block has factors of its own. Only for results of 8 bits.
      halfBlock:
        type: bool
        default: true
        doc: Whether results of 8 bits go to the upper half of each block.
    model: vector::cast_dequant
    dtypes:
      310p: [int8|uint8 int16]
      a2 950: [int8|uint8 int16, float16 int32]
    overloads:
      l2:
        template: [T, U, isVecDeq, halfBlock]
        footprints:
          dst: dequantized()
      l0:
        template: [T, U, isSetMask, isVecDeq, halfBlock]
        params:
          mask: {type: int32, range: [0, 2147483647]}
        footprints:
          dst: dequantized(repeatParams.dstBlkStride, repeatParams.dstRepStride)
  AddDeqRelu:
    header: basic_api/kernel_operator_vec_binary_intf.h
    description: >-
      Adds two tensors, scales the sums by the factor of `set_deq_scale`, and clears those that are
      negative.
    formula: dst[i] = max(float16((src0[i] + src1[i]) * scale), 0)
    form: binary_converting
    reserves: [a2]
    model: vector::add_deq_relu
    dtypes:
      310p a2 950: [float16 int32]
    overloads:
      typed_l2:
        like: l2
        cpp_only: true
        params:
          dst: {type: LocalTensor<float16>}
          src0: {type: LocalTensor<int32>}
          src1: {type: LocalTensor<int32>}
        template: []
        dtypes: {}
      typed_l0:
        like: l0
        cpp_only: true
        params:
          dst: {type: LocalTensor<float16>}
          src0: {type: LocalTensor<int32>}
          src1: {type: LocalTensor<int32>}
        template: [isSetMask]
        dtypes: {}
      typed_l1: {like: typed_l0, args: [dst, src0, src1, maskBits, repeatTime, repeatParams]}
