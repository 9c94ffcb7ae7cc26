version: 1
title: Conversions in UB
description: >-
  Conversions between element types. A repeat has as many elements as 256 bytes of the wider type
  hold. A count of int4 elements must be even.
header: c_api/vector_compute/vector_compute.h

forms:
  conversion:
    like: unary
    template: [T, U]
    params:
      src: {type: UBAddress<U>}
  short_conversion:
    like: conversion
    params:
      dst_repeat_stride: {type: uint8}
      src_repeat_stride: {type: uint8}

functions:
  asc_$(pair):
    variants:
      pair:
        float2half: {from: float32, to: float16}
        half2float: {from: float16, to: float32}
        half2int4: {from: float16, to: int4}
        half2int8: {from: float16, to: int8}
        half2uint8: {from: float16, to: uint8}
        bfloat162float: {from: bfloat16, to: float32}
        int82half: {from: int8, to: float16}
        uint82half: {from: uint8, to: float16}
        int162half: {from: int16, to: float16}
        int162float: {from: int16, to: float32}
        int322float: {from: int32, to: float32}
        int322int16: {from: int32, to: int16}
        int322int64: {from: int32, to: int64}
        int642int32: {from: int64, to: int32}
    description: >-
      Converts $(pair.from) to $(pair.to). What does not fit exactly becomes the nearest value, with
      ties to even.
    form: conversion
    twin: Cast
    model: vector::cast(dst, src, RoundMode::CAST_NONE)
    dtypes:
      a2: [$(pair.to) $(pair.from)]
  asc_$(pair)_$(rounding):
    variants:
      pair:
        float2bfloat16: {from: float32, to: bfloat16}
        float2half: {from: float32, to: float16}
        float2int16: {from: float32, to: int16}
        float2int32: {from: float32, to: int32}
        float2int64: {from: float32, to: int64}
        half2int4: {from: float16, to: int4}
        half2int8: {from: float16, to: int8}
        half2uint8: {from: float16, to: uint8}
        half2int16: {from: float16, to: int16}
        half2int32: {from: float16, to: int32}
        bfloat162int32: {from: bfloat16, to: int32}
        int162half: {from: int16, to: float16}
        int322float: {from: int32, to: float32}
        int642float: {from: int64, to: float32}
    description: Converts $(pair.from) to $(pair.to), and rounds $(rounding.words).
    form: conversion
    twin: Cast
    model: vector::cast(dst, src, RoundMode::$(rounding.mode))
    dtypes:
      a2: [$(pair.to) $(pair.from)]
  asc_float2half_ro:
    description: Converts float32 to float16. What does not fit exactly becomes its odd neighbour.
    form: conversion
    twin: Cast
    model: vector::cast(dst, src, RoundMode::CAST_ODD)
    dtypes:
      a2: [float16 float32]
  asc_float2float_$(rounding):
    description: Rounds each float32 to a whole number, $(rounding.words).
    form: unary
    twin: Cast
    model: vector::cast(dst, src, RoundMode::$(rounding.mode))
    dtypes:
      a2: [float32]
  asc_int42half:
    description: Converts int4 to float16.
    form: short_conversion
    twin: Cast
    model: vector::cast(dst, src, RoundMode::CAST_NONE)
    dtypes:
      a2: [float16 int4]

  asc_deq_int322half:
    description: Scales int32 to float16, by the factor that `set_deq_scale` was given as a float16.
    formula: dst[i] = src[i] * scale
    form: short_conversion
    twin: CastDequant
    model: vector::cast_dequant(dst, src, false, false)
    dtypes:
      a2: [float16 int32]
  asc_$(factors)_int162b8_$(half):
    variants:
      factors:
        deq: {from_table: "false", words: the one scale and offset}
        vdeq: {from_table: "true", words: "the scale and offset for each place in a block, from the table"}
      half:
        l: {is_upper: "false", word: lower}
        h: {is_upper: "true", word: upper}
    description: >-
      Scales int16 to 8 bits, by $(factors.words) that `set_deq_scale` was given. The 16 results of a
      block go to the $(half.word) half of a block.
    formula: dst[i] = src[i] * scale + offset
    form: short_conversion
    twin: CastDequant
    model: vector::cast_dequant(dst, src, $(factors.from_table), $(half.is_upper))
    dtypes:
      a2: [b8 int16]
    overloads:
      count:
        footprints: {dst: dequantized()}
      strided:
        footprints:
          dst: dequantized(dst_block_stride, dst_repeat_stride)
  asc_set_deq_scale:
    description: Sets the factors by which the `deq` and `vdeq` conversions scale.
    pipe: S
    chips: [a2]
    twin: SetDeqScale
    model: vector::set_deq_scale
    overloads:
      half:
        doc: For `asc_deq_int322half`.
        params:
          scale: {type: float16, doc: The factor.}
        args: [scale]
      bytes:
        doc: For `asc_deq_int162b8_l` and `asc_deq_int162b8_h`.
        params:
          scale: {type: float32, doc: The factor.}
          offset: {type: int16, doc: What is added. Its low nine bits count.}
          sign_mode: {type: bool, doc: Whether the results are signed.}
        args: [scale, offset, sign_mode]
      table:
        doc: For `asc_vdeq_int162b8_l` and `asc_vdeq_int162b8_h`.
        params:
          tmp: {type: UBAddress<uint64>, access: write, doc: "Takes the table, of 16 words."}
          scale_arr: {type: "float32[16]", doc: A factor for each place in a block.}
          offset_arr: {type: "int16[16]", doc: An offset for each.}
          sign_mode_arr: {type: "bool[16]", doc: Whether each result is signed.}
        args: [tmp, scale_arr, offset_arr, sign_mode_arr]
        footprints: {tmp: elements(16)}
        model: c_api::set_deq_table
