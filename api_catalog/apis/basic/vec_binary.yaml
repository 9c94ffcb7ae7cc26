version: 1
title: Binary vector arithmetic
description: Element-wise arithmetic on two tensors in UB.
header: basic_api/kernel_operator_vec_binary_intf.h

structs:
  BinaryRepeatParams:
    header: basic_api/kernel_struct_binary.h
    description: >-
      The strides of a vector instruction with two sources, in blocks of 32 bytes. The defaults
      describe contiguous tensors.
    fields:
      dstBlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `dst`.}
      src0BlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `src0`.}
      src1BlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `src1`.}
      dstRepStride: {type: uint8, default: 8, doc: From repeat to repeat of `dst`.}
      src0RepStride: {type: uint8, default: 8, doc: From repeat to repeat of `src0`.}
      src1RepStride: {type: uint8, default: 8, doc: From repeat to repeat of `src1`.}

forms:
  binary:
    pipe: V
    params:
      repeatParams:
        type: BinaryRepeatParams
        doc: The block and repeat strides of the three tensors.
    overloads:
      l2:
        template: [T]
        args: [dst, src0, src1, count]
        python: [dst, src0, src1, count, isSetMask]
        lanes: first(count)
        footprints:
          dst: contiguous()
          src0: contiguous()
          src1: contiguous()
      l0:
        template: [T, isSetMask]
        args: [dst, src0, src1, mask, repeatTime, repeatParams]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
      l1:
        like: l0
        args: [dst, src0, src1, maskBits, repeatTime, repeatParams]
  binary_count:
    like: binary
    params:
      count: {type: uint32}
    overloads:
      l2: {python: [dst, src0, src1, count]}
      l0: null
      l1: null
  binary_converting:
    like: binary
    params:
      src0: {type: LocalTensor<U>}
      src1: {type: LocalTensor<U>}
    overloads:
      l2: {template: [T, U]}
      l0: {template: [T, U, isSetMask]}
  binary_arithmetic:
    like: binary
    dtypes:
      310p a2: [int16, int32, float16, float32]
      950: [lane_integers, floats]
    overloads:
      l2:
        dtypes:
          950: [integers, floats]
  binary_complex:
    like: binary_arithmetic
    overloads:
      l2:
        dtypes:
          950: [integers, floats, complexes]
  binary_bits:
    like: binary
    dtypes:
      310p a2: [int16, uint16]
      950: [lane_integers]
    overloads:
      l2:
        dtypes:
          950: [integers]

functions:
  Add:
    description: Adds two tensors element by element.
    formula: dst[i] = src0[i] + src1[i]
    form: binary_complex
    model: vector::add
  Sub:
    description: Subtracts one tensor from another element by element.
    formula: dst[i] = src0[i] - src1[i]
    form: binary_complex
    model: vector::sub
  Mul:
    description: Multiplies two tensors element by element.
    formula: dst[i] = src0[i] * src1[i]
    form: binary_complex
    model: vector::mul
    overloads:
      l2:
        dtypes:
          950: [lane_integers, int64, uint64, floats]
  Div:
    description: Divides one tensor by another element by element.
    formula: dst[i] = src0[i] / src1[i]
    constraints:
      - The model rounds a quotient correctly. The 950 may be one unit in the last place off.
    form: binary
    params:
      config:
        type: DivConfig
        default: DEFAULT_DIV_CONFIG
        doc: The 950's algorithm, which trades speed for precision.
    model: vector::div(dst, src0, src1)
    dtypes:
      310p a2: [float16, float32]
      950: [lane_integers, float16, float32]
    overloads:
      l2:
        dtypes:
          950: [lane_integers, int64, uint64, float16, float32, complexes]
      precise_l2:
        like: l2
        chips: [950]
        template: [T, config]
        python: [dst, src0, src1, count, config]
      precise_l0: {like: l0, chips: [950], template: [T, isSetMask, config]}
      precise_l1: {like: l1, chips: [950], template: [T, isSetMask, config]}
  Max:
    description: Takes the greater of each pair of elements. A NaN wins, and +0 beats -0.
    formula: dst[i] = max(src0[i], src1[i])
    form: binary_arithmetic
    model: vector::max
  Min:
    description: Takes the lesser of each pair of elements. A NaN wins, and -0 beats +0.
    formula: dst[i] = min(src0[i], src1[i])
    form: binary_arithmetic
    model: vector::min
  And:
    python: bitwise_and
    description: Keeps the bits that are set in both elements.
    formula: dst[i] = src0[i] & src1[i]
    constraints:
      - Where only 16-bit types are taken, reinterpret a wider tensor and scale the count to match.
    form: binary_bits
    model: vector::bitwise_and
  Or:
    python: bitwise_or
    description: Keeps the bits that are set in either element.
    formula: dst[i] = src0[i] | src1[i]
    constraints:
      - Where only 16-bit types are taken, reinterpret a wider tensor and scale the count to match.
    form: binary_bits
    model: vector::bitwise_or
  Prelu:
    description: Scales each negative element by a slope of its own.
    formula: dst[i] = src0[i] if src0[i] >= 0 else src0[i] * src1[i]
    form: binary_count
    model: vector::prelu
    dtypes:
      950: [float16, float32]
  Mull:
    description: Multiplies two tensors element by element, and keeps all 64 bits of each product.
    formula: dst1[i] * 2**32 + dst0[i] = src0[i] * src1[i]
    pipe: V
    params:
      dst0: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the low halves.}
      dst1: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the high halves.}
      count: {type: uint32}
    template: [T]
    args: [dst0, dst1, src0, src1, count]
    lanes: first(count)
    footprints:
      dst0: contiguous()
      dst1: contiguous()
      src0: contiguous()
      src1: contiguous()
    model: vector::mull
    dtypes:
      950: [int32, uint32]
