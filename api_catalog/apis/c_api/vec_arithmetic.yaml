version: 1
title: Arithmetic in UB
description: >-
  Element-wise arithmetic of A2's vector unit. Each call takes a count of elements, or repeats and
  strides. Addresses are multiples of 32 bytes.
header: c_api/vector_compute/vector_compute.h

forms:
  unary:
    pipe: V
    template: [T]
    overloads:
      count:
        with_sync: true
        args: [dst, src, count]
        lanes: leading(count)
        footprints:
          dst: contiguous()
          src: contiguous()
      strided:
        args: [dst, src, repeat, dst_block_stride, src_block_stride, dst_repeat_stride,
               src_repeat_stride]
        lanes: under_mask(repeat)
        footprints:
          dst: strided(dst_block_stride, dst_repeat_stride)
          src: strided(src_block_stride, src_repeat_stride)
  with_scalar:
    like: unary
    overloads:
      count:
        args: [dst, src, value, count]
      strided:
        args: [dst, src, value, repeat, dst_block_stride, src_block_stride, dst_repeat_stride,
               src_repeat_stride]
  binary:
    pipe: V
    template: [T]
    params:
      dst_block_stride: {type: uint8}
      dst_repeat_stride: {type: uint8}
    overloads:
      count:
        with_sync: true
        args: [dst, src0, src1, count]
        lanes: leading(count)
        footprints:
          dst: contiguous()
          src0: contiguous()
          src1: contiguous()
      strided:
        args: [dst, src0, src1, repeat, dst_block_stride, src0_block_stride, src1_block_stride,
               dst_repeat_stride, src0_repeat_stride, src1_repeat_stride]
        lanes: under_mask(repeat)
        footprints:
          dst: strided(dst_block_stride, dst_repeat_stride)
          src0: strided(src0_block_stride, src0_repeat_stride)
          src1: strided(src1_block_stride, src1_repeat_stride)
  binary_converting:
    like: binary
    template: [T, U]
    params:
      src0: {type: UBAddress<U>}
      src1: {type: UBAddress<U>}

functions:
  asc_$(op):
    variants:
      op:
        add: {twin: Add, result: sum}
        sub: {twin: Sub, result: difference}
        mul: {twin: Mul, result: product}
        max: {twin: Max, result: greater}
        min: {twin: Min, result: lesser}
    description: Takes the $(op.result) of each pair of elements.
    formula: dst[i] = $(op)(src0[i], src1[i])
    form: binary
    twin: $(op.twin)
    model: vector::$(op)
    dtypes:
      a2: [int16, int32, ieee]
  asc_$(op)_scalar:
    variants:
      op:
        add: {twin: Adds, result: sum}
        sub: {twin: Adds, result: difference}
        mul: {twin: Muls, result: product}
        max: {twin: Maxs, result: greater}
        min: {twin: Mins, result: lesser}
    description: Takes the $(op.result) of each element and one value.
    formula: dst[i] = $(op)(src[i], value)
    form: with_scalar
    twin: $(op.twin)
    model: vector::$(op)s
    dtypes:
      a2: [int16, int32, ieee]
  asc_div:
    description: Divides each element by the one at its place in the second operand.
    formula: dst[i] = src0[i] / src1[i]
    form: binary
    twin: Div
    model: vector::div
    dtypes:
      a2: [ieee]
  asc_$(function):
    variants:
      function:
        abs: {twin: Abs, model: abs, result: absolute value}
        exp: {twin: Exp, model: exp, result: exponential}
        log: {twin: Ln, model: ln, result: natural logarithm}
        sqrt: {twin: Sqrt, model: sqrt, result: square root}
        rsqrt: {twin: Rsqrt, model: rsqrt, result: reciprocal of the square root}
        rcp: {twin: Reciprocal, model: reciprocal, result: reciprocal}
    description: Takes the $(function.result) of each element.
    form: unary
    twin: $(function.twin)
    model: vector::$(function.model)
    dtypes:
      a2: [ieee]
  asc_relu:
    description: Replaces each negative element with zero.
    formula: dst[i] = max(src[i], 0)
    form: unary
    twin: Relu
    model: vector::relu
    dtypes:
      a2: [int32, ieee]
  asc_leakyrelu:
    description: Scales each negative element by a slope.
    formula: dst[i] = src[i] if src[i] > 0 else src[i] * value
    form: with_scalar
    params:
      value: {doc: The slope.}
    twin: LeakyRelu
    model: vector::leaky_relu
    dtypes:
      a2: [ieee]

  asc_$(op)_relu:
    variants:
      op:
        add: {twin: AddRelu, sign: +, result: sum}
        sub: {twin: SubRelu, sign: "-", result: difference}
    description: >-
      Takes the $(op.result) of each pair of elements, or zero if that is negative. The result may
      have a narrower type.
    formula: dst[i] = max(src0[i] $(op.sign) src1[i], 0)
    form: binary_converting
    twin: $(op.twin)
    model: c_api::$(op)_relu
    dtypes:
      a2: [int16 int16, float16 float16, float32 float32, int8 int16|float16, float16 float32]
  asc_axpy:
    description: Adds a multiple of each element to the result.
    formula: dst[i] += src[i] * value
    form: with_scalar
    template: [T, U]
    params:
      dst: {access: update, doc: The elements that are added to.}
      src: {type: UBAddress<U>}
      value: {type: U, doc: The factor.}
    twin: Axpy
    model: vector::axpy
    dtypes:
      a2: [ieee float16, float32 float32]
  asc_fma:
    description: Adds the product of each pair of elements to the result.
    formula: dst[i] += src0[i] * src1[i]
    form: binary_converting
    params:
      dst: {access: update, doc: The elements that are added to.}
    twin: MulAddDst
    model: vector::mul_add_dst
    dtypes:
      a2: [ieee float16, float32 float32]
  asc_mul_add$(then):
    variants:
      then:
        "": {twin: FusedMulAdd, model: fused_mul_add, words: ""}
        _relu: {twin: MulAddRelu, model: mul_add_relu, words: " What is then negative becomes zero."}
    description: Multiplies the result by one operand, and adds the other.$(then.words)
    formula: dst[i] = dst[i] * src0[i] + src1[i]
    form: binary
    params:
      dst: {access: update, doc: "A factor, and then the result."}
    twin: $(then.twin)
    model: vector::$(then.model)
    dtypes:
      a2: [ieee]
  asc_mul_cast_half2$(to):
    variants:
      to: {int8: null, uint8: null}
    description: Multiplies each pair of elements, and rounds the product to the nearest $(to).
    constraints:
      - A product that is out of range saturates.
    form: binary_converting
    twin: MulCast
    model: vector::mul_cast
    dtypes:
      a2: [$(to) float16]

  asc_$(logic):
    variants:
      logic:
        and: {twin: And, words: both elements}
        or: {twin: Or, words: either element}
    description: Keeps the bits that are set in $(logic.words) of each pair.
    form: binary
    twin: $(logic.twin)
    model: vector::bitwise_$(logic)
    dtypes:
      a2: [b16]
  asc_not:
    description: Inverts each bit.
    formula: dst[i] = ~src[i]
    form: unary
    twin: Not
    model: vector::bitwise_not
    dtypes:
      a2: [b16]
  asc_shiftleft:
    description: Shifts each element left. A signed one keeps its sign bit.
    formula: dst[i] = src[i] << distance
    form: with_scalar
    params:
      value: {name: distance, type: uint32, doc: "How many bits, up to those of an element."}
    twin: ShiftLeft
    model: c_api::shift_left
    dtypes:
      a2: [b16, b32]
  asc_shiftright:
    description: Shifts each element right. A signed one is filled with its sign, and any other with zeros.
    formula: dst[i] = src[i] >> value
    form: with_scalar
    params:
      value: {type: int32, doc: "How many bits, up to those of an element."}
    twin: ShiftRight
    model: c_api::shift_right(dst, src, value, false)
    dtypes:
      a2: [int16, int32]
    overloads:
      unsigned_count:
        like: count
        params: {value: {type: uint32}}
        dtypes: {a2: [uint16, uint32]}
      unsigned_strided:
        like: strided
        params: {value: {type: uint32}}
        dtypes: {a2: [uint16, uint32]}
  asc_shiftright_round:
    description: Shifts each element right, and adds the last bit that was shifted out.
    form: with_scalar
    params:
      value: {type: int32, doc: "How many bits, up to those of an element."}
    twin: ShiftRight
    model: c_api::shift_right(dst, src, value, true)
    dtypes:
      a2: [int16, int32]
