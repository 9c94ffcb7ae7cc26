version: 1
title: Unary vector arithmetic
description: >-
  Element-wise functions of one tensor in UB. On the model, `exp` and `ln` are within one unit in
  the last place, `rsqrt` within two, and the others correctly rounded. The model keeps subnormal
  numbers, as A2 does. The 950 takes them as zero in `exp`, `ln`, roots and quotients.
header: basic_api/kernel_operator_vec_unary_intf.h

structs:
  UnaryRepeatParams:
    header: basic_api/kernel_struct_unary.h
    description: >-
      The strides of a vector instruction with one source, in blocks of 32 bytes. The defaults
      describe contiguous tensors of equal width.
    fields:
      dstBlkStride: {type: uint16, default: 1, doc: From block to block within a repeat of `dst`.}
      srcBlkStride: {type: uint16, default: 1, doc: From block to block within a repeat of `src`.}
      dstRepStride: {type: uint8, default: 8, doc: From repeat to repeat of `dst`.}
      srcRepStride: {type: uint8, default: 8, doc: From repeat to repeat of `src`.}

forms:
  unary:
    pipe: V
    params:
      repeatParams:
        type: UnaryRepeatParams
        doc: The block and repeat strides of the two tensors.
    overloads:
      l2:
        template: [T]
        args: [dst, src, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
          src: contiguous()
      l0:
        template: [T, isSetMask]
        args: [dst, src, mask, repeatTime, repeatParams]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          src: strided(repeatParams.srcBlkStride, repeatParams.srcRepStride)
      l1:
        like: l0
        args: [dst, src, maskBits, repeatTime, repeatParams]
  unary_count:
    like: unary
    params:
      count: {type: uint32}
    overloads:
      l0: null
      l1: null
  elementary:
    like: unary
    dtypes:
      310p a2 950: [float16, float32]
    params:
      config: {doc: "The 950's algorithm, which trades speed for precision."}
    overloads:
      precise_l2: {like: l2, chips: [950], template: [T, config]}
      precise_l0: {like: l0, chips: [950], template: [T, isSetMask, config]}
      precise_l1: {like: l1, chips: [950], template: [T, isSetMask, config]}

functions:
  Exp:
    description: Raises e to each element.
    formula: dst[i] = e ** src[i]
    form: elementary
    params:
      config: {type: ExpConfig, default: DEFAULT_EXP_CONFIG}
    model: vector::exp(dst, src)
  Ln:
    description: Takes the natural logarithm of each element.
    formula: dst[i] = ln(src[i])
    form: elementary
    params:
      config: {type: LnConfig, default: DEFAULT_LN_CONFIG}
    model: vector::ln(dst, src)
  Sqrt:
    description: Takes the square root of each element.
    formula: dst[i] = sqrt(src[i])
    form: elementary
    params:
      config: {type: SqrtConfig, default: DEFAULT_SQRT_CONFIG}
    model: vector::sqrt(dst, src)
  Rsqrt:
    description: Estimates the reciprocal of each element's square root.
    formula: dst[i] = 1 / sqrt(src[i])
    constraints:
      - On the chip, but not on the model, the error can pass 0.01%. Use `div` where that matters.
    form: elementary
    params:
      config: {type: RsqrtConfig, default: DEFAULT_RSQRT_CONFIG}
    model: vector::rsqrt(dst, src)
  Reciprocal:
    description: Estimates the reciprocal of each element.
    formula: dst[i] = 1 / src[i]
    constraints:
      - On the chip, but not on the model, the error can pass 0.01%. Use `div` where that matters.
    form: elementary
    params:
      config: {type: ReciprocalConfig, default: DEFAULT_RECIPROCAL_CONFIG}
    model: vector::reciprocal(dst, src)
    overloads:
      l2:
        dtypes:
          950: [int64, uint64, float16, float32]
  Abs:
    description: Takes the magnitude of each element.
    formula: dst[i] = abs(src[i])
    form: unary
    model: vector::abs
    dtypes:
      310p a2: [float16, float32]
      950: [int16, int32, float16, float32]
    overloads:
      l2:
        dtypes:
          950: [int8, int16, int32, int64, float16, float32]
      complex:
        like: l2
        doc: Of complex numbers.
        template: [T, U]
        params:
          src: {type: LocalTensor<U>}
        dtypes:
          310p a2: []
          950: [float16 complex32, float32 complex64]
        model: null
  Neg:
    description: Changes the sign of each element.
    formula: dst[i] = -src[i]
    form: unary_count
    model: vector::neg
    dtypes:
      950: [int8, int16, int32, int64, float16, float32]
  Relu:
    description: Replaces each negative element with zero. A NaN stays a NaN.
    formula: dst[i] = max(src[i], 0)
    form: unary
    model: vector::relu
    dtypes:
      310p a2 950: [int32, float16, float32]
    overloads:
      l2:
        dtypes:
          950: [int32, int64, float16, float32]
  Not:
    python: bitwise_not
    description: Flips every bit of each element.
    formula: dst[i] = ~src[i]
    form: unary
    model: vector::bitwise_not
    dtypes:
      310p a2: [int16, uint16]
      950: [lane_integers, float16, float32]
    overloads:
      l2:
        dtypes:
          950: [integers, float16, float32]
