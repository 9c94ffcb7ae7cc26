version: 1
title: Scalar conversions
description: Converts single values to and from bfloat16, which the scalar unit cannot compute in.
header: kernel_operator.h

functions:
  ToFloat:
    description: Widens a bfloat16 to float32, exactly.
    effect: none
    params:
      bVal: {type: bfloat16, python: value, doc: The value.}
    args: [bVal]
    chips: [a2, 950]
    returns: {type: float32, doc: The same value.}
    model: scalar::to_float
  ToBfloat16:
    description: Rounds a float32 to the nearest bfloat16, with a tie going to the even one.
    effect: none
    params:
      fVal: {type: float32, python: value, doc: The value.}
    args: [fVal]
    chips: [a2, 950]
    returns: {type: bfloat16, doc: The rounded value.}
    model: scalar::to_bfloat16
