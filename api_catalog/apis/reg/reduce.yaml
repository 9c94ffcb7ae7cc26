version: 1
title: Reductions of registers
description: >-
  Sums go in pairs, level by level, and round at each. The results stand at the front of the
  destination, whose other elements become zero.
header: basic_api/reg_compute/kernel_reg_compute_vec_reduce_intf.h

enums:
  PairReduce:
    description: What is computed of a pair.
    members: {SUM: 0}
  HistogramsBinType:
    description: The values that a histogram counts.
    members:
      BIN0: {value: 0, doc: 0 to 127.}
      BIN1: {value: 1, doc: 128 to 255.}
  HistogramsType:
    description: What a histogram counts for each value.
    members:
      FREQUENCY: {value: 0, doc: The elements that equal it.}
      ACCUMULATE: {value: 1, doc: The elements that are at most it.}

params:
  type: {type: ReduceType, python: reduce_type, default: SUM, doc: What to compute.}

forms:
  reduction:
    template: [type, T, U, mode]
    args: [dstReg, otherSrc, mask]
    dtype_columns: [type, T, U]
    requires: {mode == "ZEROING": Only `ZEROING` exists for this call.}

functions:
  Reduce:
    description: >-
      The sum, the maximum or the minimum of a register. The second element of an extreme is the
      index of its first place, as an unsigned integer. A NaN wins.
    form: reduction
    model: reg::reduce
    dtypes:
      950:
        - SUM int32 int16
        - SUM uint32 uint16
        - MAX|MIN int16 int16
        - MAX|MIN uint16 uint16
        - SUM|MAX|MIN float16 float16
        - SUM|MAX|MIN float32 float32
        - SUM|MAX|MIN int32 int32
        - SUM|MAX|MIN uint32 uint32
        - SUM|MAX|MIN int64 int64
        - SUM|MAX|MIN uint64 uint64
  ReduceDataBlock:
    description: The sum, the maximum or the minimum of each of a register's eight blocks.
    form: reduction
    model: reg::reduce_blocks
    overloads:
      same:
        template: [type, T, mode]
        args: [dstReg, srcReg, mask]
        dtype_columns: [type, T]
        dtypes:
          950: [SUM|MAX|MIN int32|uint32|floats, MAX|MIN int16|uint16]
      widening:
        dtypes:
          950:
            - SUM int32 int16
            - SUM uint32 uint16
            - SUM int32 int32
            - SUM uint32 uint32
            - SUM float16 float16
            - SUM float32 float32
  PairReduceElem:
    description: Adds each two neighbours. One that the mask leaves out counts as zero.
    params:
      type: {type: PairReduce}
    template: [type, T, mode]
    args: [dstReg, srcReg, mask]
    requires: {mode == "ZEROING": Only `ZEROING` exists for this call.}
    model: reg::add_pairs
    dtypes:
      950: [floats]
  Histograms:
    header: basic_api/reg_compute/kernel_reg_compute_histograms_intf.h
    description: Adds to 128 counters how often each of their values occurs among a register's bytes.
    params:
      dstReg: {type: RegTensor<U>, doc: The counters.}
      bins: {name: mode, type: HistogramsBinType, doc: The values that the counters stand for.}
      counting: {name: type, python: histogram_type, type: HistogramsType, doc: What is counted.}
    template: [T, U, bins, counting]
    args: [dstReg, srcReg, mask]
    model: reg::histogram
    dtypes:
      950: [uint8 uint16]
