version: 1
title: Functions on registers
description: >-
  Quotients, roots, powers and logarithms. Each takes subnormal operands and results for zero, unless
  its `mode` names an algorithm that keeps them.
header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h

enums:
  $(logarithm)Algo:
    variants:
      logarithm: {Log: log, Log2: log2, Log10: log10}
    description: How the 950 computes `$(logarithm.text)`.
    namespace: AscendC
    members:
      INTRINSIC: {value: 0, doc: The usual way. Subnormal numbers count as zero.}
      PRECISION_1ULP_FTZ_TRUE: {value: 1, doc: Subnormal numbers count as zero.}
      PRECISION_1ULP_FTZ_FALSE: {value: 2, doc: Subnormal numbers are kept.}

params:
  mrgMode: {type: MaskMergeMode, default: ZEROING, doc: Only `ZEROING` exists.}
  precisionMode: {type: bool, default: false, doc: Whether a float32 result is rounded correctly.}
  specific: {name: mode, pointer: true, doc: The algorithm.}

structs:
  $(call)SpecificMode:
    variants:
      call: {Exp: exp, Ln: ln, Log: log, Log2: log2, Log10: log10}
    description: A `mode` of `$(call.text)` that chooses its algorithm.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: $(call)Algo, default: INTRINSIC, doc: Trades speed for precision.}
  $(exact)SpecificMode:
    variants:
      exact: {Sqrt: sqrt, Div: div}
    description: A `mode` of `$(exact.text)` that chooses its algorithm.
    compile_time: true
    fields:
      mrgMode: {}
      precisionMode: {}
      algo: {type: $(exact)Algo, default: INTRINSIC, doc: Trades speed for precision.}

functions:
  $(function):
    variants:
      function:
        Exp: {does: Raises e to the power of each element, model: exp}
        Ln: {does: The natural logarithm of each element, model: ln}
        Log: {does: "The natural logarithm of each element, under its name in C", model: ln}
        Log2: {does: The logarithm to base 2 of each element, model: log2}
        Log10: {does: The logarithm to base 10 of each element, model: log10}
        Sqrt: {does: The square root of each element, model: sqrt}
    description: $(function.does).
    form: unary
    model: reg::$(function.model)
    declared: >-
      template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U>
      void $(function)(U& dstReg, U& srcReg, MaskReg& mask)
    dtypes:
      950: [floats]
    overloads:
      specific:
        params:
          specific: {type: $(function)SpecificMode}
        template: [T, specific]
        args: [dstReg, srcReg, mask]
  Div:
    header: basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h
    description: Divides one register by another. An integer quotient is cut toward zero.
    formula: dst[i] = src0[i] / src1[i]
    form: binary
    model: reg::divide
    declared: >-
      template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U>
      void Div(U& dstReg, U& srcReg0, U& srcReg1, MaskReg& mask)
    dtypes:
      950: [wide_integers|floats|complexes]
    overloads:
      specific:
        params:
          specific: {type: DivSpecificMode}
        template: [T, specific]
        args: [dstReg, srcReg0, srcReg1, mask]
