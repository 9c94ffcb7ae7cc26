version: 1
title: Reductions of registers
description: >-
  Sums, extremes and histograms of the elements that a mask has. Results come first in their register,
  and zeros after them. A sum is taken as a tree, pair by pair.
header: c_api/reg_compute/reg_vector.h

functions:
  asc_reduce_sum$(scope):
    variants:
      scope:
        "": {model: reduce, text: the register}
        _datablock: {model: reduce_blocks, text: each block}
    description: Adds up $(scope.text). Integers of 16 bits are summed in 32.
    form: reg_converting
    model: reg::$(scope.model)(dst, src, mask, ReduceType::SUM, MaskMergeMode::ZEROING, T, U)
    dtypes:
      950: [int32 int16|int32, uint32 uint16|uint32, float16 float16, float32 float32]
  asc_reduce_$(extreme)$(scope):
    variants:
      scope:
        "": {model: reduce, text: "the register, and puts its first index after it"}
        _datablock: {model: reduce_blocks, text: each block}
    description: Finds the $(extreme.word) element of $(scope.text).
    form: reg_unary
    model: reg::$(scope.model)(dst, src, mask, ReduceType::$(extreme.type), MaskMergeMode::ZEROING, T, T)
    dtypes:
      950: [b16, b32, ieee]
  asc_pair_reduce_sum:
    description: Adds each pair of neighbouring elements.
    form: reg_unary
    model: reg::add_pairs(dst, src, mask, PairReduce::SUM, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [ieee]
  asc_$(kind)_histogram_$(bin):
    variants:
      kind: {frequency: {text: are, type: FREQUENCY}, cumulative: {text: are at most, type: ACCUMULATE}}
      bin: {bin0: {text: i, type: BIN0}, bin1: {text: 128 + i, type: BIN1}}
    description: Adds to each `dst[i]` how many of the bytes $(kind.text) `$(bin.text)`.
    form: reg_converting
    model: reg::histogram(dst, src, mask, HistogramsBinType::$(bin.type), HistogramsType::$(kind.type), U, T)
    dtypes:
      950: [uint16 uint8]
