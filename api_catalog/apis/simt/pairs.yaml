version: 1
title: Pairs
description: >-
  Making, taking apart and converting two numbers that are packed as one. The low one comes first in
  memory.
header: simt_api/asc_bf16.h

variants:
  side: {low: x, high: y}

enums:
  Fp8Format:
    cpp: __asc_fp8_interpretation_t
    header: simt_api/asc_fp8.h
    description: A float of 8 bits.
    scoped: false
    prefix: __ASC_
    members:
      E4M3: {value: 0, doc: "Four bits of exponent, and three of fraction."}
      E5M2: {value: 1, doc: "Five bits of exponent, and two of fraction."}
  Saturation:
    cpp: __asc_saturation_t
    header: simt_api/asc_fp8.h
    description: Whether a value that does not fit is clamped.
    scoped: false
    prefix: __ASC_
    members: {NOSAT: 0, SATFINITE: 1}

functions:
  __$(make):
    variants:
      make:
        floats2half2_rn: {from: float32, to: half2, args: [x, y], cpp: "{x, y}"}
        floats2bfloat162_rn: {from: float32, to: bfloat16x2, args: [x, y], cpp: "{x, y}"}
        halves2half2: {from: float16, to: half2, args: [x, y], cpp: "{x, y}"}
        halves2bfloat162: {from: bfloat16, to: bfloat16x2, args: [x, y], cpp: "{x, y}"}
        float2bfloat162_rn: {from: float32, to: bfloat16x2, args: [x], cpp: "{x, x}"}
        bfloat162bfloat162: {from: bfloat16, to: bfloat16x2, args: [x], cpp: "{x, x}"}
        bfloat1622float2: {from: bfloat16x2, to: float2, args: [x], cpp: "{x.x, x.y}"}
    description: Makes a $(make.to) from $(make.from).
    params:
      x: {type: $(make.from)}
      y: {type: $(make.from)}
    args: $(make.args)
    returns: {type: $(make.to)}
    computes: $(make.cpp)
  __$(side)2float:
    description: The $(side) number of a pair, as float32.
    template: [T]
    args: [x]
    returns: {type: float32}
    dtypes:
      950: [pairs]
    computes: x.$(side.text)
  __$(side)2$(half):
    description: The $(side) number of a pair.
    params:
      x: {type: $(half.pair)}
    args: [x]
    returns: {type: $(half.dtype)}
    computes: x.$(side.text)
  __$(side)2$(half)2:
    description: A pair that holds the $(side) number of x twice.
    params:
      x: {type: $(half.pair)}
    args: [x]
    returns: {type: $(half.pair)}
    computes: "{x.$(side.text), x.$(side.text)}"
  __$(side)s2$(half)2:
    description: A pair of the $(side) numbers of x and y.
    params:
      x: {type: $(half.pair)}
      y: {type: $(half.pair)}
    args: [x, y]
    returns: {type: $(half.pair)}
    computes: "{x.$(side.text), y.$(side.text)}"
  __lowhigh2highlow:
    description: Swaps the two numbers of a pair.
    template: [T]
    args: [x]
    returns: {type: T}
    dtypes:
      950: [pairs]
    computes: "{x.y, x.x}"
  __float22$(half)2_$(rounding):
    without: [__float22half2_rz]
    description: Converts float2 to $(half.pair). It rounds $(rounding.words).
    params:
      x: {type: float2}
    args: [x]
    returns: {type: $(half.pair)}
    computes: "{__float2$(half)_$(rounding)(x.x), __float2$(half)_$(rounding)(x.y)}"
  __$(wide)2hif82_$(tie)$(sat):
    header: simt_api/asc_fp8.h
    variants:
      wide: {float2: float2, half2: half2}
      tie: {rna: away from zero on a tie, rh: in the hybrid way}
      sat: {"": "", _sat: ", clamped"}
    description: Converts $(wide) to hifloat8x2$(sat.text). It rounds $(tie.text).
    params:
      x: {type: $(wide.text)}
    args: [x]
    returns: {type: hifloat8x2}
  __$(widen):
    header: simt_api/asc_fp8.h
    variants:
      widen:
        hif822float2: {from: hifloat8x2, to: float2}
        hif822half2: {from: hifloat8x2, to: half2}
        e4m3x22float2: {from: float8_e4m3x2, to: float2}
        e5m2x22float2: {from: float8_e5m2x2, to: float2}
    description: Converts $(widen.from) to $(widen.to).
    params:
      x: {type: $(widen.from)}
    args: [x]
    returns: {type: $(widen.to)}
  __asc_cvt_float2_to_fp8x2:
    header: simt_api/asc_fp8.h
    python: cvt_float2_to_fp8x2
    description: Converts float2 to two floats of 8 bits.
    params:
      x: {type: float2}
      saturate: {type: Saturation, doc: Whether to clamp.}
      fp8_interpretation: {type: Fp8Format, doc: Which float of 8 bits to make.}
    args: [x, saturate, fp8_interpretation]
    returns: {type: uint16, doc: Their bits.}
