version: 1
title: Arithmetic on registers
description: Each call works on the elements that its mask has, one by one.
header: basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h

params:
  carry: {type: MaskReg, mutated: true, doc: "Set for each element that carries, or for `sub` does not borrow."}
  carrySrc: {type: MaskReg, reference: true, doc: The carry of the words below.}

forms:
  merging_binary:
    model_lacks: [complexes]
    overloads:
      registers:
        template: [T, mode]
        args: [dstReg, srcReg0, srcReg1, mask]
        requires: {mode != "UNKNOWN": Give `ZEROING` or `MERGING`.}
  binary:
    like: merging_binary
    overloads:
      registers:
        requires: {mode == "ZEROING": Only `ZEROING` exists for this call.}
  unary:
    overloads:
      registers:
        template: [T, mode]
        args: [dstReg, srcReg, mask]
        requires: {mode == "ZEROING": Only `ZEROING` exists for this call.}
  with_scalar:
    like: unary
    model_lacks: [complexes]
    overloads:
      registers:
        template: [T, S, mode]
        args: [dstReg, srcReg, scalarValue, mask]
  with_carry:
    template: [T]
    args: [carry, dstReg, srcReg0, srcReg1, carrySrc, mask]
    dtypes:
      950: [int32|uint32]

functions:
  Add:
    description: Adds two registers element by element. With `carry`, it tells which sums overflow.
    formula: dst[i] = src0[i] + src1[i]
    form: merging_binary
    model: reg::add
    dtypes:
      950: [integers|all_floats|complexes]
    overloads:
      carrying:
        template: [T]
        args: [carry, dstReg, srcReg0, srcReg1, mask]
        dtypes:
          950: [int32|uint32]
  Sub:
    description: >-
      Subtracts one register from another. With `carry`, it tells which elements do not borrow.
    formula: dst[i] = src0[i] - src1[i]
    form: binary
    model: reg::subtract
    dtypes:
      950: [integers|all_floats|complexes]
    overloads:
      carrying:
        template: [T]
        args: [carry, dstReg, srcReg0, srcReg1, mask]
        dtypes:
          950: [int32|uint32]
  AddC:
    description: Adds the next words of two long integers.
    formula: carry[i], dst[i] = divmod(src0[i] + src1[i] + carry_src[i], 2**32)
    form: with_carry
    model: reg::add
  SubC:
    description: Subtracts the next words of two long integers.
    formula: carry[i], dst[i] = divmod(src0[i] + ~src1[i] + carry_src[i], 2**32)
    form: with_carry
    model: reg::subtract
  Mul:
    description: Multiplies two registers element by element.
    formula: dst[i] = src0[i] * src1[i]
    form: binary
    model: reg::multiply
    dtypes:
      950: [wide_integers|all_floats|complexes]
  Mull:
    description: Multiplies integers, and keeps both words of each product.
    formula: dst1[i], dst0[i] = divmod(src0[i] * src1[i], 2**32)
    template: [T]
    args: [dstReg0, dstReg1, srcReg0, srcReg1, mask]
    model: reg::multiply_long
    dtypes:
      950: [int32|uint32]
  $(extreme):
    variants:
      extreme:
        Max: {word: greater, model: maximum}
        Min: {word: lesser, model: minimum}
    description: The $(extreme.word) of two elements. +0 counts as greater than -0.
    form: merging_binary
    model: reg::$(extreme.model)
    dtypes:
      950: [integers|all_floats]
  Prelu:
    description: Scales the elements that are not positive, each by its own slope.
    formula: dst[i] = src0[i] if src0[i] > 0 else src0[i] * src1[i]
    form: binary
    model: reg::leaky_relu
    dtypes:
      950: [floats]
  $(scalar):
    header: basic_api/reg_compute/kernel_reg_compute_vec_binary_scalar_intf.h
    variants:
      scalar:
        Adds: {does: Adds a value to each element, model: add, types: integers|all_floats|complexes}
        Muls: {does: Multiplies each element by a value, model: multiply, types: wide_integers|floats|complexes}
        Maxs: {does: Raises each element to at least a value, model: maximum, types: integers|all_floats}
        Mins: {does: Lowers each element to at most a value, model: minimum, types: integers|all_floats}
        LeakyRelu: {does: Scales the elements that are not positive by a value, model: leaky_relu, types: floats}
    description: $(scalar.does).
    form: with_scalar
    model: reg::$(scalar.model)
    dtypes:
      950: [$(scalar.types)]
  Abs:
    header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h
    description: The magnitude of each element. The least integer stays what it is.
    form: unary
    overloads:
      registers:
        model: reg::magnitude
        dtypes:
          950: [int8|int16|int32|int64|floats]
      complex:
        like: registers
        template: [T, U, mode]
        args: [dstReg, otherSrc, mask]
        model: null
        dtypes:
          950: [float16 complex32, float32 complex64]
  Neg:
    header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h
    description: Negates each element.
    form: unary
    model: reg::negate
    dtypes:
      950: [int8|int16|int32|int64|floats]
  Relu:
    header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h
    description: Makes the negative elements zero.
    form: unary
    model: reg::relu
    dtypes:
      950: [int32|int64|floats]
