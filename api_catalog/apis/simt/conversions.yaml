version: 1
title: Conversions
description: >-
  A name says the two types and the rounding. An integer result is clamped, and a NaN gives 0. The
  names that end in `_sat` clamp a float too, if bit 60 of the control register is clear.
header: simt_api/device_functions.h

variants:
  integer:
    int: {dtype: int32, cpp: int32_t}
    uint: {dtype: uint32, cpp: uint32_t}
    ll: {dtype: int64, cpp: int64_t}
    ull: {dtype: uint64, cpp: uint64_t}
  float:
    float: {dtype: float32, cpp: float, header: simt_api/device_functions.h}
    half: {dtype: float16, cpp: half, header: simt_api/asc_fp16.h}
    bfloat16: {dtype: bfloat16, cpp: bfloat16_t, header: simt_api/asc_bf16.h}
  narrowing:
    float2half: {from: float32, to: float16, cpp: half, header: simt_api/asc_fp16.h}
    float2bfloat16: {from: float32, to: bfloat16, cpp: bfloat16_t, header: simt_api/asc_bf16.h}
    half2bfloat16: {from: float16, to: bfloat16, cpp: bfloat16_t, header: simt_api/asc_bf16.h}
    bfloat162half: {from: bfloat16, to: float16, cpp: half, header: simt_api/asc_bf16.h}

functions:
  __$(float)2$(integer)_$(rounding):
    header: $(float.header)
    description: Converts $(float.dtype) to $(integer.dtype). It rounds $(rounding.words).
    params:
      x: {type: $(float.dtype)}
    args: [x]
    returns: {type: $(integer.dtype)}
    computes: asc_model::simt::convert<$(integer.cpp)>(x, asc_model::simt::Rounding::$(rounding.mode))
  __$(integer)2$(float)_$(rounding):
    header: $(float.header)
    description: Converts $(integer.dtype) to $(float.dtype). It rounds $(rounding.words).
    params:
      x: {type: $(integer.dtype)}
    args: [x]
    returns: {type: $(float.dtype)}
    computes: asc_model::simt::convert<$(float.cpp)>(x, asc_model::simt::Rounding::$(rounding.mode))
  __$(float)2$(float)_$(rounding):
    header: $(float.header)
    description: Rounds to a whole number, $(rounding.words).
    params:
      x: {type: $(float.dtype)}
    args: [x]
    returns: {type: $(float.dtype)}
    computes: asc_model::simt::whole(float(x), asc_model::simt::Rounding::$(rounding.mode))
  __$(narrowing)_$(rounding):
    header: $(narrowing.header)
    description: Converts $(narrowing.from) to $(narrowing.to). It rounds $(rounding.words).
    params:
      x: {type: $(narrowing.from)}
    args: [x]
    returns: {type: $(narrowing.to)}
    computes: asc_model::simt::convert<$(narrowing.cpp)>(x, asc_model::simt::Rounding::$(rounding.mode))
  __$(clamping)_$(rounding)_sat:
    variants:
      clamping:
        float2half: {from: float32, to: float16, header: fp16}
        int2half: {from: int32, to: float16, header: fp16}
        uint2half: {from: uint32, to: float16, header: fp16}
        float2bfloat16: {from: float32, to: bfloat16, header: bf16}
        bfloat162half: {from: bfloat16, to: float16, header: bf16}
        float22half2: {from: float2, to: half2, header: fp16}
        float22bfloat162: {from: float2, to: bfloat16x2, header: bf16}
    header: simt_api/asc_$(clamping.header).h
    description: Converts $(clamping.from) to $(clamping.to), clamped. It rounds $(rounding.words).
    params:
      x: {type: $(clamping.from)}
    args: [x]
    returns: {type: $(clamping.to)}
  __$(odd)_ro$(sat):
    variants:
      odd:
        float2half: {from: float32, to: float16}
        float22half2: {from: float2, to: half2}
      sat: {"": "", _sat: ", clamped"}
    header: simt_api/asc_fp16.h
    description: Converts $(odd.from) to $(odd.to)$(sat.text). It rounds to odd.
    params:
      x: {type: $(odd.from)}
    args: [x]
    returns: {type: $(odd.to)}
  __float2$(half):
    header: $(half.header)
    description: Converts float32 to the nearest $(half.dtype).
    params:
      x: {type: float32}
    args: [x]
    returns: {type: $(half.dtype)}
    computes: x
  __$(half)2float:
    header: $(half.header)
    description: Converts $(half.dtype) to float32.
    params:
      x: {type: $(half.dtype)}
    args: [x]
    returns: {type: float32}
    computes: x
  __$(bits):
    variants:
      bits:
        int_as_float: {from: int32, to: float32, cpp: float, header: device_functions}
        uint_as_float: {from: uint32, to: float32, cpp: float, header: device_functions}
        float_as_int: {from: float32, to: int32, cpp: int32_t, header: device_functions}
        float_as_uint: {from: float32, to: uint32, cpp: uint32_t, header: device_functions}
        ushort_as_half: {from: uint16, to: float16, cpp: half, header: asc_fp16}
        ushort_as_bfloat16: {from: uint16, to: bfloat16, cpp: bfloat16_t, header: asc_bf16}
    header: simt_api/$(bits.header).h
    description: Reads the bits of a number of $(bits.from) as $(bits.to).
    params:
      x: {type: $(bits.from)}
    args: [x]
    returns: {type: $(bits.to)}
    computes: asc_model::simt::with_bits_of<$(bits.cpp)>(x)
