version: 1
title: Logic on registers and masks
description: Bitwise operations, shifts, comparisons, and choosing between two registers.
header: basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h

params:
  relation: {name: mode, type: CMPMODE, default: EQ, doc: The relation that sets a bit.}

variants:
  side:
    Left: {model: left, rule: A signed element keeps its sign bit.}
    Right: {model: right, rule: A signed element fills up with its sign bit.}

functions:
  $(bitwise):
    variants:
      bitwise:
        And: {bits: that are set in both, model: both}
        Or: {bits: that are set in either, model: either}
        Xor: {bits: that are set in just one, model: just_one}
    description: Keeps the bits $(bitwise.bits) of two registers, or of two masks.
    form: binary
    model: reg::$(bitwise.model)
    overloads:
      registers:
        dtypes:
          950: [bool|integers]
      masks:
        args: [dst, src0, src1, mask]
  Not:
    header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h
    description: Inverts each bit of a register, or of a mask.
    form: unary
    model: reg::invert
    overloads:
      registers:
        dtypes:
          950: [integers|floats]
      masks:
        args: [dst, src, mask]
  Shift$(side):
    description: Shifts each element by its own count, which may not be negative. $(side.rule)
    params:
      srcReg1: {type: RegTensor<U>, doc: How many bits to shift each element by.}
    form: binary
    model: reg::shift_$(side.model)
    overloads:
      registers:
        template: [T, U, mode]
    dtypes:
      950: [int8|uint8 int8, int16|uint16 int16, int32|uint32 int32, int64|uint64 int64]
  Shift$(side)s:
    header: basic_api/reg_compute/kernel_reg_compute_vec_binary_scalar_intf.h
    description: Shifts every element by one count, which may not be negative. $(side.rule)
    params:
      scalarValue: {type: U, doc: How many bits to shift by.}
    form: with_scalar
    model: reg::shift_$(side.model)
    overloads:
      registers:
        template: [T, U, mode]
    dtypes:
      950: [integers int16]
  Compare:
    header: basic_api/reg_compute/kernel_reg_compute_vec_cmpsel_intf.h
    description: The mask of the elements for which a relation holds. None holds with a NaN.
    template: [T, relation]
    args: [dst, srcReg0, srcReg1, mask]
    model: reg::compare
    dtypes:
      950: [integers|all_floats]
  Compares:
    header: basic_api/reg_compute/kernel_reg_compute_vec_cmpsel_intf.h
    description: The mask of the elements that stand in a relation to a value. None holds with a NaN.
    template: [T, relation, S]
    args: [dst, srcReg, scalarValue, mask]
    model: reg::compare
    dtypes:
      950: [integers|all_floats]
  Select:
    header: basic_api/reg_compute/kernel_reg_compute_vec_cmpsel_intf.h
    description: Takes each element of a register, or each bit of a mask, from one of two.
    formula: dst[i] = src0[i] if mask[i] else src1[i]
    params:
      mask: {doc: The elements that come from `src0`.}
    model: reg::select
    overloads:
      registers:
        template: [T]
        args: [dstReg, srcReg0, srcReg1, mask]
        dtypes:
          950: [bool|integers|all_floats]
      masks:
        args: [dst, src0, src1, mask]
