version: 1
title: Arithmetic on registers
description: >-
  The 950's element-wise arithmetic, within a SIMD vector function. An element that the mask leaves out
  becomes zero. Python has the registers of `asc.reg`, which C++ converts to `vector_float` and its like.
header: c_api/reg_compute/reg_vector.h

forms:
  # Every family of registers has these parameters.
  on_registers:
    pipe: V
    chips: [950]
    called_from: [simd]
    params:
      dst: {type: RegTensor<T>, access: null, mutated: true, doc: The register that takes the result.}
      dst0: {type: RegTensor<T>, mutated: true, doc: The first result.}
      dst1: {type: RegTensor<T>, mutated: true, doc: The second result.}
      src: {type: RegTensor<T>, copied: true, access: null, doc: The operand.}
      src0: {type: RegTensor<T>, copied: true, access: null, doc: The first operand.}
      src1: {type: RegTensor<T>, copied: true, access: null, doc: The second operand.}
      other_src: {name: src, type: RegTensor<U>, copied: true, doc: The operand.}
      mask: {type: MaskReg, copied: true, doc: The elements that take part.}
      mask_dst: {name: dst, type: MaskReg, mutated: true, doc: The mask that takes the result.}
      mask_src: {name: src, type: MaskReg, copied: true, doc: The operand.}
      mask_src0: {name: src0, type: MaskReg, copied: true, doc: The first operand.}
      mask_src1: {name: src1, type: MaskReg, copied: true, doc: The second operand.}
      carry: {type: MaskReg, mutated: true, doc: "Set for each element that carries, or does not borrow."}
      index: {type: RegTensor<U>, copied: true, doc: "Each element's place, in elements."}
  reg_unary:
    like: on_registers
    overloads:
      reg: {template: [T], args: [dst, src, mask]}
  reg_binary:
    like: on_registers
    overloads:
      reg: {template: [T], args: [dst, src0, src1, mask]}
  reg_with_scalar:
    like: on_registers
    overloads:
      reg: {template: [T], args: [dst, src, value, mask]}
  reg_converting:
    like: on_registers
    overloads:
      reg: {template: [T, U], args: [dst, other_src, mask]}

functions:
  asc_$(op):
    variants:
      op:
        add: {model: add, result: sum}
        sub: {model: subtract, result: difference}
    description: Takes the $(op.result) of each pair of elements.
    form: reg_binary
    dtypes:
      950: [integers, floats]
    overloads:
      reg:
        model: reg::$(op.model)(dst, src0, src1, mask, MaskMergeMode::ZEROING, T)
      reg_carrying:
        template: [T]
        args: [carry, dst, src0, src1, mask]
        model: reg::$(op.model)
        dtypes:
          950: [uint32]
  asc_$(op)c:
    variants:
      op:
        add: {model: add, words: Adds, operand: "src1[i]"}
        sub: {model: subtract, words: Subtracts, operand: "~src1[i]"}
    description: $(op.words) the next words of two long integers.
    formula: carry[i], dst[i] = divmod(src0[i] + $(op.operand) + carry_src[i], 2**32)
    form: on_registers
    model: reg::$(op.model)
    params:
      carry_src: {type: MaskReg, copied: true, doc: The carry of the words below.}
    template: [T]
    args: [carry, dst, src0, src1, carry_src, mask]
    dtypes:
      950: [uint32]
  asc_$(pairwise):
    variants:
      pairwise:
        mul: {model: multiply, dtypes: b16|b32|floats, result: product}
        div: {model: divide, dtypes: b16|b32|ieee, result: quotient}
        max: {model: maximum, dtypes: integers|floats, result: greater}
        min: {model: minimum, dtypes: integers|floats, result: lesser}
        abs_sub: {model: distance, dtypes: ieee, result: absolute difference}
    description: Takes the $(pairwise.result) of each pair of elements.
    form: reg_binary
    model: reg::$(pairwise.model)(dst, src0, src1, mask, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [$(pairwise.dtypes)]
  asc_$(op)_scalar:
    variants:
      op:
        add: {model: add, dtypes: integers|floats, result: sum}
        mul: {model: multiply, dtypes: b16|b32|ieee, result: product}
        max: {model: maximum, dtypes: integers|floats, result: greater}
        min: {model: minimum, dtypes: integers|ieee, result: lesser}
    description: Takes the $(op.result) of each element and one value.
    form: reg_with_scalar
    model: reg::$(op.model)(dst, src, value, mask, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [$(op.dtypes)]
  asc_$(function):
    variants:
      function:
        abs: {model: magnitude, dtypes: int8|int16|int32|ieee, result: absolute value}
        neg: {model: negate, dtypes: int8|int16|int32|ieee, result: negative}
        exp: {model: exp, dtypes: ieee, result: exponential}
        ln: {model: ln, dtypes: ieee, result: natural logarithm}
        sqrt: {model: sqrt, dtypes: ieee, result: square root}
        relu: {model: relu, dtypes: int32|ieee, result: positive part}
    description: Takes the $(function.result) of each element.
    form: reg_unary
    model: reg::$(function.model)(dst, src, mask, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [$(function.dtypes)]
  asc_mull:
    description: Multiplies integers, and keeps both words of each product.
    formula: dst1[i], dst0[i] = divmod(src0[i] * src1[i], 2**32)
    form: on_registers
    model: reg::multiply_long
    template: [T]
    args: [dst0, dst1, src0, src1, mask]
    dtypes:
      950: [b32]
  asc_leakyrelu:
    description: Scales each negative element by a slope.
    form: reg_with_scalar
    model: reg::leaky_relu(dst, src, value, mask, MaskMergeMode::ZEROING, T)
    params:
      value: {doc: The slope.}
    dtypes:
      950: [ieee]
  asc_prelu:
    description: Scales each negative element by a slope of its own.
    formula: dst[i] = src0[i] if src0[i] > 0 else src0[i] * src1[i]
    form: reg_binary
    model: reg::leaky_relu(dst, src0, src1, mask, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [ieee]
  asc_axpy:
    description: Adds a multiple of each element to the result.
    form: reg_with_scalar
    model: reg::axpy(dst, src, value, mask, MaskMergeMode::ZEROING, T)
    params:
      value: {doc: The factor.}
    dtypes:
      950: [ieee]
  asc_madd:
    description: Multiplies the result by one operand, and adds the other.
    formula: dst[i] = dst[i] * src0[i] + src1[i]
    form: reg_binary
    model: reg::scale_and_add(dst, src0, src1, mask, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [ieee]
  asc_exp_sub$(part):
    variants:
      part: {"": {text: even, layout: ZERO}, _v2: {text: odd, layout: ONE}}
    description: >-
      Takes the exponential of each difference, as a float32. Of float16 operands it takes the
      $(part.text) elements. CANN has deprecated it.
    formula: dst[i] = exp(src0[i] - src1[i])
    form: on_registers
    model: reg::exp_of_difference(dst, src0, src1, mask, RegLayout::$(part.layout), MaskMergeMode::ZEROING, T, U)
    params:
      src0: {type: RegTensor<U>}
      src1: {type: RegTensor<U>}
    template: [T, U]
    args: [dst, src0, src1, mask]
    dtypes:
      950: [float32 ieee]
  asc_muls$(part):
    variants:
      part: {"": {text: even, layout: ZERO}, _v2: {text: odd, layout: ONE}}
    description: >-
      Multiplies each float32 by a value, and rounds the products to float16, with ties away from zero.
      They go to the $(part.text) places. CANN has deprecated it.
    form: on_registers
    model: reg::scale_and_narrow(dst, src, value, mask, RegLayout::$(part.layout), T, U)
    params:
      value: {type: U, doc: The factor.}
    template: [T, U]
    args: [dst, other_src, value, mask]
    dtypes:
      950: [float16 float32]

  asc_$(logic):
    variants:
      logic:
        and: {model: both, dtypes: integers|floats|float8s, words: both}
        or: {model: either, dtypes: integers|ieee, words: either}
        xor: {model: just_one, dtypes: integers, words: just one}
    description: Keeps the bits that are set in $(logic.words) of two registers, or of two masks.
    form: reg_binary
    overloads:
      reg:
        model: reg::$(logic.model)(dst, src0, src1, mask, MaskMergeMode::ZEROING, T)
        dtypes:
          950: [$(logic.dtypes)]
      masks:
        args: [mask_dst, mask_src0, mask_src1, mask]
        model: reg::$(logic.model)
  asc_not:
    description: Inverts each bit of a register, or of a mask.
    form: reg_unary
    overloads:
      reg:
        model: reg::invert(dst, src, mask, MaskMergeMode::ZEROING, T)
        dtypes:
          950: [integers, ieee]
      masks: {args: [mask_dst, mask_src, mask], model: "reg::invert"}
  asc_shift$(side):
    variants:
      side: {left: keeps its sign bit, right: is filled with its sign}
    description: Shifts each element $(side) by a count of its own. A signed one $(side.text).
    form: reg_binary
    model: reg::shift_$(side)(dst, src0, src1, mask, MaskMergeMode::ZEROING, T, U)
    params:
      src1: {type: RegTensor<U>, copied: true, doc: The counts. None may be negative.}
    overloads:
      reg:
        template: [T, U]
        dtypes:
          950: [b8 int8, b16 int16, b32 int32]
  asc_shift$(side)_scalar:
    variants:
      side: {left: keeps its sign bit, right: is filled with its sign}
    description: Shifts each element $(side) by one count. A signed one $(side.text).
    form: reg_with_scalar
    model: c_api::shift_$(side)
    params:
      value: {type: int16, range: [0, 32767], doc: How many bits.}
    dtypes:
      950: [integers]
