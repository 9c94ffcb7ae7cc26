version: 1
title: Precision on the 950
description: >-
  The choices that the `config` of a root, a quotient, `exp` or `ln` offers. A member's name gives
  its greatest error, and whether subnormal numbers are flushed to zero (FTZ). `INTRINSIC` is one
  instruction, within one unit in the last place, and flushes. The model computes in one way
  whatever the choice, and never flushes.
header: basic_api/reg_compute/kernel_reg_compute_utils.h

variants:
  call:
    Exp: {python: exp, constant: EXP}
    Ln: {python: ln, constant: LN}
    Reciprocal: {python: reciprocal, constant: RECIPROCAL}
    Sqrt: {python: sqrt, constant: SQRT}
    Rsqrt: {python: rsqrt, constant: RSQRT}
    Div: {python: div, constant: DIV}

enums:
  $(plain)Algo:
    variants:
      plain: {Exp: exp, Ln: ln, Reciprocal: reciprocal}
    description: How the 950 computes `$(plain.text)`.
    members:
      INTRINSIC: {value: 0, doc: One instruction.}
      PRECISION_1ULP_FTZ_TRUE: {value: 1, doc: Subnormal numbers count as zero.}
      PRECISION_1ULP_FTZ_FALSE: {value: 2, doc: Subnormal numbers are kept.}
  $(root)Algo:
    variants:
      root: {Sqrt: sqrt, Rsqrt: rsqrt}
    description: How the 950 computes `$(root.text)`.
    members:
      INTRINSIC: {value: 0, doc: One instruction.}
      FAST_INVERSE:
        value: 1
        doc: Correctly rounded, for float32 up to about 8.5e37. Subnormal numbers are kept.
      PRECISION_1ULP_FTZ_TRUE: {value: 2, doc: The same as `INTRINSIC`.}
      PRECISION_0ULP_FTZ_FALSE: {value: 3, doc: The same as `FAST_INVERSE`.}
      PRECISION_1ULP_FTZ_FALSE: {value: 4, doc: Subnormal numbers of float16 are kept.}
  DivAlgo:
    description: How the 950 computes `div`.
    members:
      INTRINSIC: {value: 0, doc: One instruction.}
      DIFF_COMPENSATION: {value: 1, doc: "Correctly rounded, for float32."}
      PRECISION_1ULP_FTZ_TRUE: {value: 2, doc: The same as `INTRINSIC`.}
      PRECISION_0ULP_FTZ_TRUE: {value: 3, doc: The same as `DIFF_COMPENSATION`.}
      PRECISION_0ULP_FTZ_FALSE:
        value: 4
        doc: Correctly rounded, for float32. Subnormal numbers are kept.
      PRECISION_1ULP_FTZ_FALSE: {value: 5, doc: Subnormal numbers are kept.}

structs:
  $(call)Config:
    description: The precision of `$(call.python)` on the 950.
    compile_time: true
    fields:
      algo: {type: $(call)Algo, default: INTRINSIC, doc: Trades speed for precision.}

constants:
  DEFAULT_$(call.constant)_CONFIG:
    type: $(call)Config
    value: [INTRINSIC]
    description: Has `$(call.python)` run as one instruction.
