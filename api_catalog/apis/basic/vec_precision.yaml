version: 1
title: Precision on the 950
description: >-
  The choices that the `config` of a root, a quotient, `exp` or `ln` offers. A member's name gives
  its greatest error, and whether subnormal numbers are flushed to zero (FTZ). `INTRINSIC` is one
  instruction, within one unit in the last place, and flushes. The model computes in one way
  whatever the choice, and never flushes.
header: basic_api/reg_compute/kernel_reg_compute_utils.h

enums:
  ExpAlgo:
    description: How the 950 computes `exp`.
    members:
      INTRINSIC: 0
      PRECISION_1ULP_FTZ_TRUE: 1
      PRECISION_1ULP_FTZ_FALSE: 2
  LnAlgo:
    description: How the 950 computes `ln`.
    members:
      INTRINSIC: 0
      PRECISION_1ULP_FTZ_TRUE: 1
      PRECISION_1ULP_FTZ_FALSE: 2
  ReciprocalAlgo:
    description: How the 950 computes `reciprocal`.
    members:
      INTRINSIC: 0
      PRECISION_1ULP_FTZ_TRUE: 1
      PRECISION_1ULP_FTZ_FALSE: 2
  SqrtAlgo:
    description: How the 950 computes `sqrt`.
    members:
      INTRINSIC: 0
      FAST_INVERSE: 1
      PRECISION_1ULP_FTZ_TRUE: 2
      PRECISION_0ULP_FTZ_FALSE: 3
      PRECISION_1ULP_FTZ_FALSE: 4
  RsqrtAlgo:
    description: How the 950 computes `rsqrt`.
    members:
      INTRINSIC: 0
      FAST_INVERSE: 1
      PRECISION_1ULP_FTZ_TRUE: 2
      PRECISION_0ULP_FTZ_FALSE: 3
      PRECISION_1ULP_FTZ_FALSE: 4
  DivAlgo:
    description: How the 950 computes `div`.
    members:
      INTRINSIC: 0
      DIFF_COMPENSATION: 1
      PRECISION_1ULP_FTZ_TRUE: 2
      PRECISION_0ULP_FTZ_TRUE: 3
      PRECISION_0ULP_FTZ_FALSE: 4
      PRECISION_1ULP_FTZ_FALSE: 5

structs:
  ExpConfig:
    description: The precision of `exp`.
    compile_time: true
    fields:
      algo: {type: ExpAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  LnConfig:
    description: The precision of `ln`.
    compile_time: true
    fields:
      algo: {type: LnAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  ReciprocalConfig:
    description: The precision of `reciprocal`.
    compile_time: true
    fields:
      algo: {type: ReciprocalAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  SqrtConfig:
    description: The precision of `sqrt`.
    compile_time: true
    fields:
      algo: {type: SqrtAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  RsqrtConfig:
    description: The precision of `rsqrt`.
    compile_time: true
    fields:
      algo: {type: RsqrtAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  DivConfig:
    description: The precision of `div`.
    compile_time: true
    fields:
      algo: {type: DivAlgo, default: INTRINSIC, doc: Trades speed for precision.}

constants:
  DEFAULT_EXP_CONFIG:
    type: ExpConfig
    value: [INTRINSIC]
    description: Has `exp` run as one instruction.
  DEFAULT_LN_CONFIG:
    type: LnConfig
    value: [INTRINSIC]
    description: Has `ln` run as one instruction.
  DEFAULT_RECIPROCAL_CONFIG:
    type: ReciprocalConfig
    value: [INTRINSIC]
    description: Has `reciprocal` run as one instruction.
  DEFAULT_SQRT_CONFIG:
    type: SqrtConfig
    value: [INTRINSIC]
    description: Has `sqrt` run as one instruction.
  DEFAULT_RSQRT_CONFIG:
    type: RsqrtConfig
    value: [INTRINSIC]
    description: Has `rsqrt` run as one instruction.
  DEFAULT_DIV_CONFIG:
    type: DivConfig
    value: [INTRINSIC]
    description: Has `div` run as one instruction.
