version: 1
title: Scalar arithmetic
description: >-
  Counts the bits of single values, and converts them, as to and from bfloat16, which the scalar
  unit cannot compute in.
header: basic_api/kernel_operator_scalar_intf.h

params:
  valueIn: {type: uint64, doc: The 64 bits to look at.}
  countValue: {type: int32, range: [0, 1], doc: "The bit to look for: 0 or 1."}

forms:
  bit_count:
    effect: none
    args: [valueIn]
    returns: {type: int64, range: [-1, 64], doc: The number of bits.}

functions:
  GetBitCount:
    aliases: [ScalarGetCountOfValue]
    description: Counts the zeros or the ones among a value's 64 bits.
    form: bit_count
    template: [countValue]
    model: scalar::count_bits
  CountLeadingZero:
    aliases: [ScalarCountLeadingZero]
    description: Counts the zeros above a value's highest one. That is 64 for 0.
    form: bit_count
    model: scalar::count_leading_zeros
  CountBitsCntSameAsSignBit:
    description: Counts the bits under the sign bit that repeat it. That is -1 for 0 and for -1.
    form: bit_count
    params:
      valueIn: {type: int64}
    model: scalar::count_sign_bits
  GetSFFValue:
    aliases: [ScalarGetSFFValue]
    description: Finds a value's lowest zero or its lowest one.
    form: bit_count
    template: [countValue]
    returns: {type: int64, range: [-1, 63], doc: "The bit's index, or -1 if there is none."}
    model: scalar::find_bit
  CeilDivision:
    header: kernel_operator.h
    description: Divides one positive number by another, and rounds up. A divisor of 0 gives 0.
    effect: none
    params:
      num1: {type: int32, doc: The dividend.}
      num2: {type: int32, doc: The divisor.}
    args: [num1, num2]
    returns: {type: int32, doc: The quotient.}
    model: scalar::divide_up
  GetUintDivMagicAndShift:
    description: Works out the factor and the shift that stand in for an unsigned division.
    formula: x // divisor == (high_half(x * magic) + x) >> shift
    params:
      magic: {type: T, reference: true, doc: The factor.}
      shift: {type: T, reference: true, doc: The shift.}
      divisor: {type: T, doc: "The divisor. It is positive, and its top bit is clear."}
    template: [T]
    args: [magic, shift, divisor]
    dtypes:
      950: [uint32, uint64]
    model: scalar::division_constants
  ScalarCast:
    description: Converts one float32 with a chosen rounding. `cast` has this form too.
    effect: none
    params:
      valueIn: {type: T}
      roundMode: {type: RoundMode, doc: How to round.}
    template: [T, U, roundMode]
    args: [valueIn]
    returns: {type: U}
    dtype_columns: [T, U, roundMode]
    dtypes:
      310p a2 950: [float32 float16 CAST_ODD, float32 int32 CAST_RINT|CAST_FLOOR|CAST_CEIL|CAST_ROUND]
    model: scalar::cast
  ToFloat:
    header: kernel_operator.h
    description: Widens a bfloat16 to float32, exactly.
    effect: none
    params:
      bVal: {type: bfloat16, python: value, doc: The number to widen.}
    args: [bVal]
    chips: [a2, 950]
    returns: {type: float32}
    model: scalar::to_float
  ToBfloat16:
    header: kernel_operator.h
    description: Rounds a float32 to the nearest bfloat16, with a tie going to the even one.
    effect: none
    params:
      fVal: {type: float32, python: value, doc: The number to narrow.}
    args: [fVal]
    chips: [a2, 950]
    returns: {type: bfloat16, doc: The rounded value.}
    model: scalar::to_bfloat16
