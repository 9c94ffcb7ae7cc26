version: 1
title: Reductions in UB
description: Sums and extremes of pairs, blocks and repeats. A sum is taken as a tree, pair by pair.
header: c_api/vector_compute/vector_compute.h

params:
  dst_repeat_stride: {doc: "From repeat to repeat of `dst`, in units of one repeat's results."}

forms:
  reduction:
    like: unary
    dtypes:
      a2: [ieee]
    overloads:
      strided:
        args: [dst, src, repeat, dst_repeat_stride, src_block_stride, src_repeat_stride]

functions:
  asc_pair_reduce_sum:
    description: Adds each pair of neighbouring elements.
    form: reduction
    twin: PairReduceSum
    model: vector::pair_reduce_sum
    overloads:
      count: {footprints: {dst: pair_results(1)}}
      strided: {footprints: {dst: pair_results(dst_repeat_stride)}}
  asc_datablock_reduce_$(op):
    variants:
      op:
        sum: {twin: BlockReduceSum, result: sum of the elements}
        max: {twin: BlockReduceMax, result: greatest element}
        min: {twin: BlockReduceMin, result: least element}
    description: Takes the $(op.result) of each block.
    form: reduction
    twin: $(op.twin)
    model: vector::block_reduce_$(op)
    overloads:
      count: {footprints: {dst: block_results(1)}}
      strided: {footprints: {dst: block_results(dst_repeat_stride)}}
  asc_repeat_reduce_sum:
    description: Takes the sum of the elements of each repeat.
    form: reduction
    twin: WholeReduceSum
    model: vector::whole_reduce_sum
    overloads:
      count:
        footprints:
          dst: reduced(0, 1, 1)
      strided:
        footprints:
          dst: reduced(0, 1, dst_repeat_stride)
  asc_repeat_reduce_$(extreme)_$(order):
    variants:
      order:
        value_index: {name: ORDER_VALUE_INDEX, stored: "it, and then its index in as many bits"}
        index_value: {name: ORDER_INDEX_VALUE, stored: "its index in as many bits, and then it"}
        only_value: {name: ORDER_ONLY_VALUE, stored: it}
        only_index: {name: ORDER_ONLY_INDEX, stored: its index as a uint32}
    description: Finds the first $(extreme.word) element of each repeat, and stores $(order.stored).
    form: reduction
    twin: WholeReduce$(extreme.title)
    model: vector::whole_reduce_$(extreme)(dst, src, ReduceOrder::$(order.name))
    overloads:
      count:
        footprints:
          dst: repeat_extremes(AscendC::ReduceOrder::$(order.name), 1)
      strided:
        footprints:
          dst: repeat_extremes(AscendC::ReduceOrder::$(order.name), dst_repeat_stride)
  asc_get_reduce_$(extreme)_cnt:
    description: Gives the $(extreme.word) element of all the repeats of the last such reduction.
    constraints:
      - The scalar pipe must have waited for the reduction.
    pipe: S
    params:
      val: {type: T, reference: true, doc: The element.}
      index: {type: uint32, reference: true, doc: Its index.}
    template: [T]
    args: [val, index]
    twin: GetReduceRepeatMaxMinSpr
    model: c_api::last_extreme(val, index)
    dtypes:
      a2: [ieee]
