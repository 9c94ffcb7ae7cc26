version: 1
title: Vector and scalar arithmetic
description: Element-wise arithmetic between a tensor in UB and one value.
header: basic_api/kernel_operator_vec_binary_scalar_intf.h

structs:
  BinaryConfig:
    header: basic_api/kernel_struct_binary.h
    description: Which of two tensors holds the scalar operand.
    compile_time: true
    fields:
      scalarTensorIndex: {type: int8, default: 1, range: [0, 1], doc: "0 is left, and 1 right."}

constants:
  DEFAULT_BINARY_CONFIG:
    type: BinaryConfig
    value: [1]
    description: The scalar is the first element of the right operand.

forms:
  binary_scalar:
    like: unary
    overloads:
      l2:
        template: [T, isSetMask]
        args: [dst, src, scalarValue, count]
        lanes: first(count, isSetMask)
      l0:
        args: [dst, src, scalarValue, mask, repeatTime, repeatParams]
      l1:
        args: [dst, src, scalarValue, maskBits, repeatTime, repeatParams]
  # The 950 has one template that takes the scalar on either side, as a value or in a tensor.
  scalar_on_either_side:
    like: binary_scalar
    overloads:
      reversed_l2:
        like: l2
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, scalarValue, src, count]
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          int32_t count)
      reversed_l0:
        like: l0
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, scalarValue, src, mask, repeatTime, repeatParams]
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          uint64_t mask, uint8_t repeatTime, UnaryRepeatParams repeatParams)
      reversed_l1:
        like: l1
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, scalarValue, src, maskBits, repeatTime, repeatParams]
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          uint64_t mask[], uint8_t repeatTime, UnaryRepeatParams repeatParams)
      element_l2:
        like: reversed_l2
        doc: With the first element of either tensor as the scalar.
        template: [T, isSetMask, binaryConfig]
        args: [dst, src, src1, count]
        model: null
      element_l0:
        like: reversed_l0
        doc: With the first element of either tensor as the scalar.
        template: [T, isSetMask, binaryConfig]
        args: [dst, src, src1, mask, repeatTime, repeatParams]
        model: null
      element_l1:
        like: reversed_l1
        doc: With the first element of either tensor as the scalar.
        template: [T, isSetMask, binaryConfig]
        args: [dst, src, src1, maskBits, repeatTime, repeatParams]
        model: null
  scalar_of_the_950:
    like: scalar_on_either_side
    overloads:
      l2:
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          int32_t count)
      l0:
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          uint64_t mask, uint8_t repeatTime, UnaryRepeatParams repeatParams)
      l1:
        declared: >-
          template <class T = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config =
          DEFAULT_BINARY_CONFIG, class U, class S, class V> void Function(U dst, S src0, V src1,
          uint64_t mask[], uint8_t repeatTime, UnaryRepeatParams repeatParams)
  scalar_arithmetic:
    like: scalar_on_either_side
    dtypes:
      310p a2: [int16, int32, float16, float32]
      950: [int16, int32, floats]
    overloads:
      l2:
        dtypes:
          950: [int8, uint8, int16, int32, int64, uint64, floats]
  scalar_bits:
    like: scalar_of_the_950
    dtypes:
      950: [int16, uint16]
    overloads:
      l2:
        dtypes:
          950: [int16, uint16, int64, uint64]
  shift:
    like: binary_scalar
    params:
      scalarValue:
        doc: How many bits to shift by. It is not negative, and on A2 at most the element's width.
    dtypes:
      a2 950: [lane_integers]
    overloads:
      l2:
        dtypes:
          950: [integers]
      each:
        doc: With a count of bits for each element.
        params:
          src1: {type: LocalTensor<U>, doc: How many bits to shift each element by.}
        template: [T, U]
        args: [dst, src0, src1, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
          src0: contiguous()
          src1: contiguous()
        dtypes:
          a2: []
          950:
            - int8|uint8 int8
            - int16|uint16 int16
            - int32|uint32 int32
            - int64|uint64 int64

functions:
  Adds:
    description: Adds a value to each element.
    formula: dst[i] = src[i] + scalar
    form: scalar_arithmetic
    model: vector::adds(dst, src, scalarValue)
    overloads:
      l2:
        dtypes:
          950: [int8, uint8, int16, int32, int64, uint64, floats, complexes]
  Subs:
    description: Subtracts a value from each element, or each element from a value.
    formula: dst[i] = src[i] - scalar
    form: scalar_of_the_950
    model: vector::subs
    dtypes:
      950: [int16, int32, floats]
    overloads:
      l2:
        dtypes:
          950: [int16, int32, int64, uint64, floats, complexes]
  Muls:
    description: Multiplies each element by a value.
    formula: dst[i] = src[i] * scalar
    form: scalar_arithmetic
    model: vector::muls(dst, src, scalarValue)
    overloads:
      l2:
        dtypes:
          950: [int16, int32, int64, uint64, floats, complexes]
  Divs:
    description: Divides each element by a value, or a value by each element.
    formula: dst[i] = src[i] / scalar
    form: scalar_of_the_950
    model: vector::divs
    dtypes:
      950: [float16, float32]
    overloads:
      l2:
        dtypes:
          950: [int64, uint64, float16, float32, complexes]
  Maxs:
    description: Raises each element to at least a value. A NaN wins.
    formula: dst[i] = max(src[i], scalar)
    form: scalar_arithmetic
    model: vector::maxs(dst, src, scalarValue)
  Mins:
    description: Lowers each element to at most a value. A NaN wins.
    formula: dst[i] = min(src[i], scalar)
    form: scalar_arithmetic
    model: vector::mins(dst, src, scalarValue)
  LeakyRelu:
    description: Scales each negative element, -0 included, by one slope.
    formula: dst[i] = src[i] * scalar if signbit(src[i]) else src[i]
    form: binary_scalar
    params:
      scalarValue: {doc: The slope.}
    model: vector::leaky_relu
    dtypes:
      310p a2 950: [float16, float32]
  Ands:
    description: Keeps the bits of each element that are set in a value.
    formula: dst[i] = src[i] & scalar
    form: scalar_bits
    model: vector::ands(dst, src, scalarValue)
  Ors:
    description: Sets the bits of each element that are set in a value.
    formula: dst[i] = src[i] | scalar
    form: scalar_bits
    model: vector::ors(dst, src, scalarValue)
  ShiftLeft:
    description: >-
      Shifts each element to the left. Unlike in C++, an element of a signed type keeps its sign
      bit, and loses the bits under it.
    formula: dst[i] = src[i] << scalar
    form: shift
    model: vector::shift_left
  ShiftRight:
    description: Shifts each element to the right. An element of a signed type keeps its sign.
    formula: dst[i] = src[i] >> scalar
    form: shift
    params:
      roundEn:
        type: bool
        default: false
        doc: Whether to add the last bit that is shifted out. Only for signed types, and only on A2.
    model: vector::shift_right
    overloads:
      l0:
        args: [dst, src, scalarValue, mask, repeatTime, repeatParams, roundEn]
        python: [dst, src, scalarValue, mask, repeatTime, repeatParams, isSetMask, roundEn]
      l1:
        args: [dst, src, scalarValue, maskBits, repeatTime, repeatParams, roundEn]
        python: [dst, src, scalarValue, maskBits, repeatTime, repeatParams, isSetMask, roundEn]
