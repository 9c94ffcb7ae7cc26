version: 1
title: Reductions of registers
description: >-
  Sums, extremes and histograms of the elements that a mask has. Results come first in their register,
  and zeros after them. A sum is taken as a tree, pair by pair.
header: c_api/reg_compute/reg_vector.h

functions:
  asc_reduce_sum$(scope):
    variants:
      scope: {"": the register, _datablock: each block}
    description: Adds up $(scope.text). Integers of 16 bits are summed in 32.
    form: reg_converting
    dtypes:
      950: [int32 int16|int32, uint32 uint16|uint32, float16 float16, float32 float32]
  asc_reduce_$(extreme)$(scope):
    variants:
      scope: {"": "the register, and puts its first index after it", _datablock: each block}
    description: Finds the $(extreme.word) element of $(scope.text).
    form: reg_unary
    dtypes:
      950: [b16, b32, ieee]
  asc_pair_reduce_sum:
    description: Adds each pair of neighbouring elements.
    form: reg_unary
    dtypes:
      950: [ieee]
  asc_$(kind)_histogram_$(bin):
    variants:
      kind: {frequency: are, cumulative: are at most}
      bin: {bin0: i, bin1: 128 + i}
    description: Adds to each `dst[i]` how many of the bytes $(kind.text) `$(bin.text)`.
    form: reg_converting
    dtypes:
      950: [uint16 uint8]
