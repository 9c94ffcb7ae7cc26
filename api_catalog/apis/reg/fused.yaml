version: 1
title: Fused arithmetic on registers
description: Two operations in one call.
header: basic_api/reg_compute/kernel_reg_compute_vec_fused_intf.h

functions:
  Axpy:
    header: basic_api/reg_compute/kernel_reg_compute_vec_ternary_scalar_intf.h
    description: Adds a multiple of one register to another.
    formula: dst[i] += scalar * src[i]
    form: with_scalar
    model: reg::axpy
    dtypes:
      950: [floats|int64|uint64]
  MulAddDst:
    header: basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h
    description: Adds a product to the destination, and rounds once.
    formula: dst[i] += src0[i] * src1[i]
    form: binary
    model: reg::add_product
    dtypes:
      950: [wide_integers|all_floats]
  MulDstAdd:
    description: Multiplies the destination, adds to it, and rounds once.
    formula: dst[i] = dst[i] * src0[i] + src1[i]
    form: binary
    model: reg::scale_and_add
    dtypes:
      950: [all_floats]
  AbsSub:
    description: The distance between two elements.
    formula: dst[i] = abs(src0[i] - src1[i])
    form: binary
    model: reg::distance
    dtypes:
      950: [floats|int64]
  ExpSub:
    description: The exponential of a difference, in float32. Of float16 operands it takes every other.
    formula: dst[i] = exp(src0[i] - src1[i])
    params:
      srcReg0: {type: RegTensor<U>}
      srcReg1: {type: RegTensor<U>}
    template: [T, U, layout, mode]
    args: [dstReg, srcReg0, srcReg1, mask]
    requires: {mode == "ZEROING": Only `ZEROING` exists for this call.}
    model: reg::exp_of_difference
    dtypes:
      950: [float32 floats]
  MulsCast:
    description: Multiplies by a value, and rounds to float16, away from zero on a tie.
    params:
      scalarValue: {type: U}
      S: {default: U}
    template: [T, U, S, layout]
    args: [dstReg, otherSrc, scalarValue, mask]
    model: reg::scale_and_narrow
    dtypes:
      950: [float16 float32]
