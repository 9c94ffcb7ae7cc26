version: 1
title: Fused vector arithmetic
description: >-
  Two or three element-wise steps in one instruction. Each step rounds, so fusing saves time and
  space, and gains precision only where the result is wider than the sources.
header: basic_api/kernel_operator_vec_binary_intf.h

forms:
  scale_in_place:
    like: binary
    params:
      dst: {access: update, doc: "The first factor, and then the result."}
      src0: {doc: The second factor.}
      src1: {doc: The addend.}
  binary_relu:
    like: binary
    dtypes:
      310p a2 950: [int16, float16, float32]
    overloads:
      l2:
        dtypes:
          950: [int16, int64, uint64, float16, float32]
  binary_relu_cast:
    like: binary_converting
    params:
      count: {type: uint32}
    dtypes:
      310p a2: [int8 int16|float16, float16 float32]
      950: [int8 int16|float16, float16 float32, float32 int64]
    overloads:
      l2:
        dtypes:
          950: [int8 int16|float16, float16 float32, int32|float32 int64]

functions:
  Axpy:
    header: basic_api/kernel_operator_vec_ternary_scalar_intf.h
    description: Adds a multiple of one tensor to another.
    formula: dst[i] += src[i] * scalar
    form: binary_scalar
    params:
      dst: {access: update, doc: The tensor that is added to.}
      src: {type: LocalTensor<U>}
      scalarValue: {type: U, doc: The factor.}
    model: vector::axpy
    dtypes:
      310p a2: [float16|float32 float16, float32 float32]
      950: [float16|float32 float16, float32 float32, bfloat16 bfloat16]
    overloads:
      l2:
        template: [T, U]
        lanes: first(count)
        dtypes:
          950:
            - float16|float32 float16
            - float32 float32
            - bfloat16 bfloat16
            - int64 int64
            - uint64 uint64
      l0: {template: [T, U, isSetMask]}
  MulAddDst:
    description: Adds the products of two tensors to a third.
    formula: dst[i] += src0[i] * src1[i]
    form: binary_converting
    params:
      dst: {access: update, doc: The tensor that is added to.}
    model: vector::mul_add_dst
    dtypes:
      310p a2 950: [float16|float32 float16, float32 float32]
    overloads:
      l2:
        dtypes:
          950: [float16|float32 float16, float32 float32, int64 int64, uint64 uint64]
  FusedMulAdd:
    description: Scales a tensor in place by one tensor, and adds another.
    formula: dst[i] = dst[i] * src0[i] + src1[i]
    form: scale_in_place
    model: vector::fused_mul_add
    dtypes:
      310p a2: [float16, float32]
      950: [floats]
    overloads:
      l2:
        dtypes:
          950: [int64, uint64, floats]
  MulAddRelu:
    aliases: [FusedMulAddRelu]
    description: Scales a tensor in place by one tensor, adds another, and clears what is negative.
    formula: dst[i] = max(dst[i] * src0[i] + src1[i], 0)
    form: scale_in_place
    model: vector::mul_add_relu
    dtypes:
      310p a2 950: [float16, float32]
    overloads:
      l2:
        dtypes:
          950: [int64, uint64, float16, float32]
  AddRelu:
    description: Adds two tensors, and clears the sums that are negative.
    formula: dst[i] = max(src0[i] + src1[i], 0)
    form: binary_relu
    model: vector::add_relu
  SubRelu:
    description: Subtracts one tensor from another, and clears the differences that are negative.
    formula: dst[i] = max(src0[i] - src1[i], 0)
    form: binary_relu
    model: vector::sub_relu
  AddReluCast:
    header: basic_api/kernel_operator_vec_vconv_intf.h
    description: Adds two tensors, clears the sums that are negative or NaN, and narrows the rest.
    formula: dst[i] = cast(max(src0[i] + src1[i], 0))
    form: binary_relu_cast
    model: vector::add_relu_cast
  SubReluCast:
    header: basic_api/kernel_operator_vec_vconv_intf.h
    description: >-
      Subtracts one tensor from another, clears the differences that are negative or NaN, and
      narrows the rest.
    formula: dst[i] = cast(max(src0[i] - src1[i], 0))
    form: binary_relu_cast
    model: vector::sub_relu_cast
  MulCast:
    header: basic_api/kernel_operator_vec_mulcast_intf.h
    description: Multiplies two tensors, and narrows each product to the nearest value that fits.
    formula: dst[i] = cast(src0[i] * src1[i])
    form: binary_converting
    params:
      count: {type: uint32}
    model: vector::mul_cast
    dtypes:
      310p a2 950: [int8|uint8 float16]
    overloads:
      l2:
        dtypes:
          950: [int8|uint8 float16, int32|float32 int64]
  MulsCast:
    aliases: [FusedMulsCast]
    header: basic_api/kernel_operator_vec_binary_scalar_intf.h
    description: Multiplies each element by a value, and narrows it, with ties away from zero.
    formula: dst[i] = float16(src[i] * scalar)
    form: unary_count
    params:
      src: {type: LocalTensor<U>}
      scalarValue: {type: U, doc: The factor.}
    model: vector::muls_cast(dst, src, scalarValue)
    dtypes:
      950: [float16 float32]
    overloads:
      l2:
        template: [T, U]
        args: [dst, src, scalarValue, count]
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, const BinaryConfig&
          config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4> void MulsCast(T2 dst, T3
          src0, T4 src1, uint32_t count)
      reversed_l2: {like: l2, args: [dst, scalarValue, src, count], doc: With the scalar on the left.}
      element_l2:
        like: l2
        doc: With the first element of either tensor as the scalar.
        params:
          src1: {type: LocalTensor<U>}
        template: [T, U, binaryConfig]
        args: [dst, src, src1, count]
        model: null
  AbsSub:
    aliases: [FusedAbsSub]
    description: Takes the distance between each pair of elements.
    formula: dst[i] = abs(src0[i] - src1[i])
    form: binary_count
    model: vector::abs_sub
    dtypes:
      950: [float16, float32]
  ExpSub:
    aliases: [FusedExpSub]
    description: Raises e to the difference of each pair of elements, computing in float32.
    formula: dst[i] = e ** (src0[i] - src1[i])
    form: binary_count
    params:
      src0: {type: LocalTensor<U>}
      src1: {type: LocalTensor<U>}
    model: vector::exp_sub
    dtypes:
      950: [float32 float16|float32]
    overloads:
      l2: {template: [T, U]}
