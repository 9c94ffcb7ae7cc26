version: 1
title: Conversions of registers
description: Changing the type of a register's elements.
header: basic_api/reg_compute/kernel_reg_compute_vec_vconv_intf.h

enums:
  RegLayout:
    description: Which of the two or four narrow elements that share a wide one's place is used.
    members:
      ZERO: {value: 0, doc: "The first, or the even one."}
      ONE: {value: 1, doc: "The second, or the odd one."}
      TWO: {value: 2, doc: The third of four.}
      THREE: {value: 3, doc: The last of four.}
      UNKNOWN: {value: -1, doc: For two types of one width.}
  SatMode:
    description: Whether a value that does not fit is clamped.
    members:
      NO_SAT: {value: 0, doc: It is not clamped.}
      SAT: {value: 1, doc: It becomes the nearest limit.}
      UNKNOWN: {value: -1, doc: For a conversion that has no choice.}

structs:
  CastTrait:
    description: How `cast` converts. A field is `UNKNOWN` where the two types leave no choice.
    compile_time: true
    fields:
      layoutMode: {type: RegLayout, default: UNKNOWN, doc: Where the narrower elements lie.}
      satMode:
        type: SatMode
        default: UNKNOWN
        doc: >-
          It counts only while bit 60 of the control register is clear. Otherwise the saturation
          flags decide.
      mrgMode: {type: MaskMergeMode, default: UNKNOWN, doc: What becomes of the other elements.}
      roundMode: {type: RoundMode, default: UNKNOWN, doc: Which neighbour a value goes to.}

constants:
  castTrait:
    type: CastTrait
    value: {}
    description: The default of `cast`, in which every field is `UNKNOWN`.

functions:
  Cast:
    description: >-
      Converts as many elements as a register holds of the wider type. The mask is read as one of
      the source's elements.
    constraints:
      - The catalog lacks the conversions of `int4x2_t`.
    params:
      trait: {type: CastTrait, default: castTrait, doc: "The layout, the saturation and the rounding."}
    template: [T, U, trait]
    args: [dstReg, otherSrc, mask]
    model: reg::convert
    model_lacks: [small_floats]
    dtypes:
      950:
        - int16|int32|float16 int8
        - uint16|uint32|float16 uint8
        - uint8|int32|uint32|floats int16
        - uint8|uint32 uint16
        - uint8|int16|uint16|int64|float32 int32
        - uint8|int16|uint16 uint32
        - int32|float32 int64
        - int8|uint8|int16|int32|bfloat16|float32|hifloat8 float16
        - int32|floats|float4_e2m1|float4_e1m2|float8_e8m0fnu bfloat16
        - int16|int32|int64|float16|bfloat16|hifloat8|float8_e4m3fn|float8_e5m2 float32
        - bfloat16 float4_e2m1|float4_e1m2|float8_e8m0fnu
        - float16 hifloat8
        - float32 hifloat8|float8_e4m3fn|float8_e5m2
  Truncate:
    description: Rounds each element to a whole number of the same type.
    params:
      roundMode: {type: RoundMode, default: CAST_NONE, doc: Which neighbour a value goes to.}
    template: [T, roundMode, mode]
    args: [dstReg, srcReg, mask]
    requires:
      mode == "ZEROING": Only `ZEROING` exists for this call.
      roundMode not in ("CAST_ODD", "CAST_HYBRID", "UNKNOWN"): >-
        The rounding cannot be `CAST_ODD`, `CAST_HYBRID` or `UNKNOWN`.
    model: reg::round_to_whole
    dtypes:
      950: [all_floats]
