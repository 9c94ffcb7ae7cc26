# What the families of the C layer share.
version: 1
title: C API
namespace: ""
module: asc.c
on_demand: true
prefix: asc_
include: c_api/asc_simd.h
library_includes: [c_api/words.h]
uses: [reg]

defaults:
  overloaded: true
  chips: [a2, 950]

dtype_sets:
  b8: [int8, uint8]
  b16: [int16, uint16]
  b32: [int32, uint32]
  b64: [int64, uint64]
  # `ieee` leaves out bfloat16, which A2's vector unit only moves and converts.
  ieee: [float16, float32]
  floats: [float16, bfloat16, float32]
  halves: [float16, bfloat16]
  integers: [int8, uint8, int16, uint16, int32, uint32]
  float8s: [float8_e4m3fn, float8_e5m2]
  cube_float8s: [float8_e4m3fn, float8_e5m2, hifloat8]
  all_float8s: [float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8]
  float4s: [float4_e2m1, float4_e1m2]
  nibbles: [int4, float4_e2m1, float4_e1m2]
  # Every type of at most so many bits.
  upto8: [int4, int8, uint8, float4_e2m1, float4_e1m2, float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8]
  upto32: [int4, int8, uint8, float4_e2m1, float4_e1m2, float8_e4m3fn, float8_e5m2, float8_e8m0fnu,
           hifloat8, int16, uint16, float16, bfloat16, int32, uint32, float32]

variants:
  rounding:
    rn: {mode: CAST_RINT, words: "to the nearest, and ties to even"}
    rna: {mode: CAST_ROUND, words: "to the nearest, and ties away from zero"}
    rd: {mode: CAST_FLOOR, words: down}
    ru: {mode: CAST_CEIL, words: up}
    rz: {mode: CAST_TRUNC, words: towards zero}
  relation:
    lt: {mode: LT, sign: <, words: less than, in_registers: floats}
    le: {mode: LE, sign: <=, words: less than or equal to, in_registers: floats}
    gt: {mode: GT, sign: ">", words: greater than, in_registers: floats}
    ge: {mode: GE, sign: ">=", words: greater than or equal to, in_registers: floats}
    eq: {mode: EQ, sign: ==, words: equal to, in_registers: floats}
    ne: {mode: NE, sign: "!=", words: not equal to, in_registers: ieee}
  extreme:
    max: {word: greatest, title: Max, type: MAX}
    min: {word: least, title: Min, type: MIN}
  width:
    b8: {bits: 8, lanes: 256}
    b16: {bits: 16, lanes: 128}
    b32: {bits: 32, lanes: 64}

params:
  dst: {type: UBAddress<T>, access: write, doc: Takes the result.}
  src: {type: UBAddress<T>, access: read, doc: The operand.}
  src0: {type: UBAddress<T>, access: read, doc: The first operand.}
  src1: {type: UBAddress<T>, access: read, doc: The second operand.}
  value: {type: T, doc: The value that every element meets.}
  count:
    type: uint32
    range: [0, 2147483647]
    doc: How many elements to process. The mask register is left holding this number.
  repeat:
    type: uint8
    doc: How many repeats of eight blocks to run, under the mask that `set_vector_mask` left.
  dst_block_stride: {type: uint16, doc: "From block to block within a repeat of `dst`, in blocks."}
  src_block_stride: {type: uint16, doc: "From block to block within a repeat of `src`, in blocks."}
  src0_block_stride: {type: uint8, doc: "From block to block within a repeat of `src0`, in blocks."}
  src1_block_stride: {type: uint8, doc: "From block to block within a repeat of `src1`, in blocks."}
  dst_repeat_stride: {type: uint16, doc: "From repeat to repeat of `dst`, in blocks."}
  src_repeat_stride: {type: uint16, doc: "From repeat to repeat of `src`, in blocks."}
  src0_repeat_stride: {type: uint8, doc: "From repeat to repeat of `src0`, in blocks."}
  src1_repeat_stride: {type: uint8, doc: "From repeat to repeat of `src1`, in blocks."}

  size: {type: uint32, doc: How many bytes to copy.}
  n_burst: {type: uint16, range: [0, 4095], doc: How many bursts to copy.}
  len_burst: {type: uint16, doc: The blocks of 32 bytes in a burst.}
  src_gap: {type: uint16, doc: "From the end of one burst of `src` to the next, in blocks."}
  dst_gap: {type: uint16, doc: "From the end of one burst of `dst` to the next, in blocks."}
  l2_cache_ctl:
    type: uint8
    doc: "The L2 cache evicts the lines first (0), last (1) or never (2), or does not take them (4)."
