version: 1
title: Functions on registers
description: >-
  Quotients, roots, powers and logarithms. Each takes subnormal operands and results for zero, unless
  its `mode` names an algorithm that keeps them.
header: basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h

enums:
  LogAlgo:
    description: How the 950 computes `log`.
    namespace: AscendC
    members: {INTRINSIC: 0, PRECISION_1ULP_FTZ_TRUE: 1, PRECISION_1ULP_FTZ_FALSE: 2}
  Log2Algo:
    description: How the 950 computes `log2`.
    namespace: AscendC
    members: {INTRINSIC: 0, PRECISION_1ULP_FTZ_TRUE: 1, PRECISION_1ULP_FTZ_FALSE: 2}
  Log10Algo:
    description: How the 950 computes `log10`.
    namespace: AscendC
    members: {INTRINSIC: 0, PRECISION_1ULP_FTZ_TRUE: 1, PRECISION_1ULP_FTZ_FALSE: 2}

params:
  mrgMode: {type: MaskMergeMode, default: ZEROING, doc: Only `ZEROING` exists.}
  precisionMode: {type: bool, default: false, doc: Whether a float32 result is rounded correctly.}
  specific: {name: mode, pointer: true, doc: The algorithm.}

structs:
  ExpSpecificMode:
    description: How `exp` computes.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: ExpAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  LnSpecificMode:
    description: How `ln` computes.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: LnAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  LogSpecificMode:
    description: How `log` computes.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: LogAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  Log2SpecificMode:
    description: How `log2` computes.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: Log2Algo, default: INTRINSIC, doc: Trades speed for precision.}
  Log10SpecificMode:
    description: How `log10` computes.
    compile_time: true
    fields:
      mrgMode: {}
      algo: {type: Log10Algo, default: INTRINSIC, doc: Trades speed for precision.}
  SqrtSpecificMode:
    description: How `sqrt` computes.
    compile_time: true
    fields:
      mrgMode: {}
      precisionMode: {}
      algo: {type: SqrtAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  DivSpecificMode:
    description: How `div` computes.
    compile_time: true
    fields:
      mrgMode: {}
      precisionMode: {}
      algo: {type: DivAlgo, default: INTRINSIC, doc: Trades speed for precision.}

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
