# What the families of the SIMT layer share.
version: 1
title: SIMT API
namespace: ""
module: asc.simt
prefix: asc_
on_demand: true
model_includes: [simt/built_ins.h, simt/constants.h, simt/memory.h, simt/numbers.h, simt/warps.h]

defaults:
  chips: [950]
  called_from: [simt]
  pipe: V
  overloaded: true
  effect: none

dtype_sets:
  words: [int32, uint32]
  longs: [int64, uint64]
  halves: [float16, bfloat16]
  pairs: [half2, bfloat16x2]

variants:
  rounding:
    rn: {words: "to the nearest, and to even on a tie", mode: Nearest}
    rz: {words: toward zero, mode: Zero}
    rd: {words: down, mode: Down}
    ru: {words: up, mode: Up}
    rna: {words: "to the nearest, and away from zero on a tie", mode: Away}
  half:
    half: {dtype: float16, pair: half2, cpp: half, header: simt_api/asc_fp16.h}
    bfloat16: {dtype: bfloat16, pair: bfloat16x2, cpp: bfloat16_t, header: simt_api/asc_bf16.h}

params:
  x: {type: T, doc: The operand.}
  y: {type: T, doc: The second operand.}
  z: {type: T, doc: The third operand.}
