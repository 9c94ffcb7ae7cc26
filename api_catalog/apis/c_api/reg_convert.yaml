version: 1
title: Conversions of registers
description: >-
  Where the types differ in width, two or four narrow elements share a wide one's place. A name with no
  suffix uses the first of them, and `_v2` to `_v4` the others. With `_sat`, what is out of range becomes
  the nearest limit. That suffix decides only once bit 60 of the control register has been cleared.
header: c_api/reg_compute/reg_convert.h

variants:
  sat:
    "": {mode: NO_SAT, text: ""}
    _sat: {mode: SAT, text: " It saturates."}
  half:
    "": {layout: ZERO, text: " It uses the even narrow elements."}
    _v2: {layout: ONE, text: " It uses the odd narrow elements."}
  quarter:
    "": {layout: ZERO, text: " It uses the first of each four narrow elements."}
    _v2: {layout: ONE, text: " It uses the second of each four narrow elements."}
    _v3: {layout: TWO, text: " It uses the third of each four narrow elements."}
    _v4: {layout: THREE, text: " It uses the last of each four narrow elements."}
  hif8_rounding:
    rna: to the nearest, and ties away from zero
    rh: in hifloat8's own hybrid way

functions:
  # Conversions that need no rounding.
  asc_$(widening)$(half):
    variants:
      widening:
        half2float: {from: float16, to: float32}
        bfloat162float: {from: bfloat16, to: float32}
        int82half: {from: int8, to: float16}
        int82int16: {from: int8, to: int16}
        uint82half: {from: uint8, to: float16}
        uint82uint16: {from: uint8, to: uint16}
        int162float: {from: int16, to: float32}
        int162int32: {from: int16, to: int32}
        int162uint32: {from: int16, to: uint32}
        uint162uint32: {from: uint16, to: uint32}
        int322int64: {from: int32, to: int64}
    description: Converts $(widening.from) to $(widening.to).$(half.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(half.layout), SatMode::NO_SAT,
      RoundMode::CAST_NONE, T, U)
    dtypes:
      950: [$(widening.to) $(widening.from)]
  asc_hif82half$(half):
    description: Converts hifloat8 to float16.$(half.text)
    form: reg_converting
    dtypes:
      950: [float16 hifloat8]
  asc_$(sign)82$(sign)32$(quarter):
    variants:
      sign: {int: null, uint: null}
    description: Converts $(sign)8 to $(sign)32.$(quarter.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(quarter.layout), SatMode::NO_SAT,
      RoundMode::CAST_NONE, T, U)
    dtypes:
      950: [$(sign)32 $(sign)8]
  asc_$(widening)$(quarter):
    variants:
      widening:
        e4m32float: {from: float8_e4m3fn, to: float32}
        e5m22float: {from: float8_e5m2, to: float32}
        hif82float: {from: hifloat8, to: float32}
        e1m2x22bfloat16: {from: float4_e1m2, to: bfloat16}
        e2m1x22bfloat16: {from: float4_e2m1, to: bfloat16}
        int4x22bfloat16: {from: int4, to: bfloat16}
        int4x22half: {from: int4, to: float16}
        int4x22int16: {from: int4, to: int16}
    description: Converts $(widening.from) to $(widening.to).$(quarter.text)
    form: reg_converting
    dtypes:
      950: [$(widening.to) $(widening.from)]
  asc_$(narrowing)$(sat)$(half):
    variants:
      narrowing:
        int162uint8: {from: int16, to: uint8}
        uint162uint8: {from: uint16, to: uint8}
        int322int16: {from: int32, to: int16}
        int322uint16: {from: int32, to: uint16}
        uint322int16: {from: uint32, to: int16}
        uint322uint16: {from: uint32, to: uint16}
        int642int32: {from: int64, to: int32}
    description: Converts $(narrowing.from) to $(narrowing.to).$(half.text)$(sat.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(half.layout), SatMode::$(sat.mode),
      RoundMode::CAST_NONE, T, U)
    dtypes:
      950: [$(narrowing.to) $(narrowing.from)]
  asc_$(from)2uint8$(sat)$(quarter):
    variants:
      from: {int32: null, uint32: null}
    description: Converts $(from) to uint8.$(quarter.text)$(sat.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(quarter.layout), SatMode::$(sat.mode),
      RoundMode::CAST_NONE, T, U)
    dtypes:
      950: [uint8 $(from)]

  # Conversions that round, between types of one width.
  asc_$(pair)_$(rounding):
    variants:
      pair:
        half2bfloat16: {from: float16, to: bfloat16}
        int162half: {from: int16, to: float16}
        int322float: {from: int32, to: float32}
    description: Converts $(pair.from) to $(pair.to), and rounds $(rounding.words).
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::ZERO, SatMode::NO_SAT,
      RoundMode::$(rounding.mode), T, U)
    dtypes:
      950: [$(pair.to) $(pair.from)]
  asc_$(pair)_$(rounding)$(sat):
    variants:
      pair:
        bfloat162half: {from: bfloat16, to: float16}
        half2int16: {from: float16, to: int16}
        float2int32: {from: float32, to: int32}
    description: Converts $(pair.from) to $(pair.to), and rounds $(rounding.words).$(sat.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::ZERO, SatMode::$(sat.mode),
      RoundMode::$(rounding.mode), T, U)
    dtypes:
      950: [$(pair.to) $(pair.from)]
  asc_$(whole):
    variants:
      whole:
        rint: {mode: CAST_RINT, text: "to the nearest, and ties to even"}
        round: {mode: CAST_ROUND, text: "to the nearest, and ties away from zero"}
        floor: {mode: CAST_FLOOR, text: "down"}
        ceil: {mode: CAST_CEIL, text: "up"}
        trunc: {mode: CAST_TRUNC, text: "towards zero"}
    description: Rounds each float to a whole number, $(whole.text).
    form: reg_unary
    model: reg::round_to_whole(dst, src, mask, RoundMode::$(whole.mode), MaskMergeMode::ZEROING, T)
    dtypes:
      950: [floats]

  # Those that round and change the width.
  asc_$(pair)_$(rounding)$(half):
    variants:
      pair:
        half2int32: {from: float16, to: int32}
        int642float: {from: int64, to: float32}
    description: Converts $(pair.from) to $(pair.to), and rounds $(rounding.words).$(half.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(half.layout), SatMode::NO_SAT,
      RoundMode::$(rounding.mode), T, U)
    dtypes:
      950: [$(pair.to) $(pair.from)]
  asc_$(pair)_$(rounding)$(sat)$(half):
    variants:
      pair:
        float2half: {from: float32, to: float16}
        float2bfloat16: {from: float32, to: bfloat16}
        float2int16: {from: float32, to: int16}
        float2int64: {from: float32, to: int64}
        half2int8: {from: float16, to: int8}
        half2uint8: {from: float16, to: uint8}
        bfloat162int32: {from: bfloat16, to: int32}
    description: Converts $(pair.from) to $(pair.to), and rounds $(rounding.words).$(half.text)$(sat.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(half.layout), SatMode::$(sat.mode),
      RoundMode::$(rounding.mode), T, U)
    dtypes:
      950: [$(pair.to) $(pair.from)]
  asc_float2half_ro$(sat)$(half):
    description: >-
      Converts float32 to float16. What does not fit exactly becomes its odd
      neighbour.$(half.text)$(sat.text)
    form: reg_converting
    model: >-
      c_api::convert(dst, src, mask, RegLayout::$(half.layout), SatMode::$(sat.mode),
      RoundMode::CAST_ODD, T, U)
    dtypes:
      950: [float16 float32]
  asc_half2int4x2_$(rounding)$(sat)$(quarter):
    description: Converts float16 to int4, and rounds $(rounding.words).$(quarter.text)$(sat.text)
    form: reg_converting
    dtypes:
      950: [int4 float16]
  asc_bfloat162$(format)x2_$(rounding)$(quarter):
    variants:
      format: {e1m2: null, e2m1: null}
    description: Converts bfloat16 to float4_$(format), and rounds $(rounding.words).$(quarter.text)
    form: reg_converting
    dtypes:
      950: [float4_$(format) bfloat16]
  asc_float2$(format)_rn$(sat)$(quarter):
    variants:
      format: {e4m3: float8_e4m3fn, e5m2: float8_e5m2}
    description: >-
      Converts float32 to $(format.text), and rounds to the nearest, and ties to
      even.$(quarter.text)$(sat.text)
    form: reg_converting
    dtypes:
      950: [$(format.text) float32]
  asc_half2hif8_$(hif8_rounding)$(sat)$(half):
    description: Converts float16 to hifloat8, and rounds $(hif8_rounding.text).$(half.text)$(sat.text)
    form: reg_converting
    dtypes:
      950: [hifloat8 float16]
  asc_float2hif8_$(hif8_rounding)$(sat)$(quarter):
    description: Converts float32 to hifloat8, and rounds $(hif8_rounding.text).$(quarter.text)$(sat.text)
    form: reg_converting
    dtypes:
      950: [hifloat8 float32]
