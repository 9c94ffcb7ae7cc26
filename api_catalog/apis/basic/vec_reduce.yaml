version: 1
title: Vector reductions
description: >-
  Sums, maxima and minima of pairs, blocks, repeats and whole tensors. A sum adds neighbours, then
  neighbouring sums, and so on, and rounds to the element type at each step. A NaN is the extreme of
  any group that holds one. Where the mask skips a whole pair or block, its result keeps its old
  value, except on the 950, which stores 0 for a sum and an infinity for an extreme.
header: basic_api/kernel_operator_vec_reduce_intf.h

enums:
  ReduceType:
    description: What a reduction computes.
    members: {SUM: 0, MAX: 1, MIN: 2}
  ReduceOrder:
    description: >-
      What is stored for the maximum or minimum of a repeat. The index is that of the first such
      element within the repeat. It is an unsigned integer, so read it through `reinterpret_cast`.
    members:
      ORDER_VALUE_INDEX: {value: 0, doc: "The value, then an index as wide as it."}
      ORDER_INDEX_VALUE: {value: 1, doc: "An index as wide as the value, then the value."}
      ORDER_ONLY_VALUE: {value: 2, doc: The value. Not on the 310P.}
      ORDER_ONLY_INDEX: {value: 3, doc: "The index, as a uint32. Not on the 310P."}

params:
  mask: {type: int32, range: [0, 2147483647]}
  repeatTime: {type: int32, range: [0, 255], python: repeat_time}
  dstRepStride:
    type: int32
    range: [0, 65535]
    doc: From repeat to repeat of `dst`, in units of one repeat's results.
  srcBlkStride:
    type: int32
    range: [0, 65535]
    doc: From block to block within a repeat of `src`, in blocks of 32 bytes.
  srcRepStride:
    type: int32
    range: [0, 65535]
    doc: From repeat to repeat of `src`, in blocks of 32 bytes.
  reduceType: {type: ReduceType, doc: What to compute.}
  order:
    type: ReduceOrder
    default: ORDER_VALUE_INDEX
    doc: What to store for a maximum or a minimum.
  sharedTmpBuffer:
    type: LocalTensor<T>
    access: write
    memory: [UB]
    doc: Working space. It may be `src` or `dst`, and the 950 does not use it.
  calIndex:
    type: bool
    default: false
    doc: >-
      Whether `dst[1]` takes the index in `src` of the first such element, as an unsigned integer of
      the element's width.

forms:
  reduce_groups:
    pipe: V
    dtypes:
      310p a2 950: [float16, float32]
    overloads:
      l0:
        template: [T, isSetMask]
        args: [dst, src, mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          src: strided(srcBlkStride, srcRepStride)
      l1:
        like: l0
        args: [dst, src, maskBits, repeatTime, dstRepStride, srcBlkStride, srcRepStride]
  reduce_groups_by_type:
    like: reduce_groups
    params:
      src: {type: LocalTensor<U>}
    dtype_columns: [reduceType, T, U]
    overloads:
      l0: {template: [reduceType, T, U, isSetMask]}
  reduce_groups_repeats_first:
    like: reduce_groups
    overloads:
      l0: {args: [dst, src, repeatTime, mask, dstRepStride, srcBlkStride, srcRepStride]}
      l1: {args: [dst, src, repeatTime, maskBits, dstRepStride, srcBlkStride, srcRepStride]}
  block_reduce:
    like: reduce_groups_repeats_first
    params:
      repeatTime: {python: repeat}
    footprints:
      dst: block_results(dstRepStride)
  whole_reduce_extreme:
    like: reduce_groups
    footprints:
      dst: repeat_extremes(order, dstRepStride)
    dtypes:
      950: [lane_integers, float16, float32]
    overloads:
      l0: {args: [dst, src, mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride, order]}
      l1: {args: [dst, src, maskBits, repeatTime, dstRepStride, srcBlkStride, srcRepStride, order]}
  reduce_all:
    pipe: V
    params:
      repeatTime: {range: [0, 2147483647]}
    template: [T]
    overloads:
      l2:
        args: [dst, src, sharedTmpBuffer, count]
        lanes: first(count)
        footprints:
          src: contiguous()
      l0:
        args: [dst, src, sharedTmpBuffer, mask, repeatTime, srcRepStride]
        lanes: masked(mask, repeatTime)
        footprints:
          src: strided(1, srcRepStride)
      l1:
        like: l0
        args: [dst, src, sharedTmpBuffer, maskBits, repeatTime, srcRepStride]
  reduce_all_extreme:
    like: reduce_all
    footprints:
      dst: reduced(0, 1 + calIndex, 0)
      sharedTmpBuffer: extreme_scratch(calIndex)
    dtypes:
      310p a2: [float16, float32]
      950: [lane_integers, float16, float32]
    overloads:
      l2:
        args: [dst, src, sharedTmpBuffer, count, calIndex]
        dtypes:
          950: [lane_integers, int64, uint64, float16, float32]
      l0: {args: [dst, src, sharedTmpBuffer, mask, repeatTime, srcRepStride, calIndex]}
      l1: {args: [dst, src, sharedTmpBuffer, maskBits, repeatTime, srcRepStride, calIndex]}

functions:
  ReduceSum:
    description: Adds up a tensor, into `dst[0]`.
    constraints:
      - >-
        On A2 the count form adds the sums of the repeats one after another, and needs no working
        space. Otherwise they are added as a tree, and it needs an element for each repeat.
    form: reduce_all
    footprints:
      dst: reduced(0, 1, 0)
      sharedTmpBuffer: sum_scratch(false)
    model: vector::reduce_sum(dst, src)
    dtypes:
      310p a2: [float16, float32]
      950: [int32, uint32, float16, float32]
    overloads:
      l2:
        template: [T, isSetMask]
        lanes: first(count, isSetMask)
        footprints:
          sharedTmpBuffer: sum_scratch(true)
        model: vector::reduce_sum_by_count(dst, src)
        dtypes:
          950: [int32, uint32, int64, uint64, float16, float32]
  ReduceMax:
    description: Finds the greatest element of a tensor, into `dst[0]`.
    constraints:
      - >-
        The working space needs two elements for each repeat, rounded up to a block. With an index,
        it needs the same again for those pairs, until one pair is left.
    form: reduce_all_extreme
    model: vector::reduce_max(dst, src, calIndex)
  ReduceMin:
    description: Finds the least element of a tensor, into `dst[0]`.
    constraints:
      - The working space is that of `reduce_max`.
    form: reduce_all_extreme
    model: vector::reduce_min(dst, src, calIndex)

  ReduceRepeat:
    description: Reduces each repeat to one result. CANN 9.1 has it in place of `whole_reduce_*`.
    form: reduce_groups_by_type
    footprints:
      dst: repeat_results(reduceType, order, dstRepStride)
    model: vector::reduce_repeat(dst, src, reduceType, order)
    dtypes:
      310p a2: [SUM|MAX|MIN float16 float16, SUM|MAX|MIN float32 float32]
      950:
        - SUM|MAX|MIN float16 float16
        - SUM|MAX|MIN float32 float32
        - SUM|MAX|MIN int32 int32
        - SUM|MAX|MIN uint32 uint32
        - MAX|MIN int16 int16
        - MAX|MIN uint16 uint16
        - SUM int32 int16
        - SUM uint32 uint16
    overloads:
      l0: {args: [dst, src, mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride, order]}
      l1: {args: [dst, src, maskBits, repeatTime, dstRepStride, srcBlkStride, srcRepStride, order]}
  WholeReduceSum:
    description: Adds up each repeat.
    form: reduce_groups
    footprints:
      dst: reduced(0, 1, dstRepStride)
    model: vector::whole_reduce_sum
  WholeReduceMax:
    description: Finds the greatest element of each repeat, and its index.
    form: whole_reduce_extreme
    model: vector::whole_reduce_max(dst, src, order)
  WholeReduceMin:
    description: Finds the least element of each repeat, and its index.
    form: whole_reduce_extreme
    model: vector::whole_reduce_min(dst, src, order)
  RepeatReduceSum:
    description: Adds up each repeat. It is `whole_reduce_sum`, with its arguments in another order.
    form: reduce_groups
    params:
      dstBlkStride: {type: int32, doc: It has no effect.}
    footprints:
      dst: reduced(0, 1, dstRepStride)
    model: vector::whole_reduce_sum(dst, src)
    overloads:
      l0:
        args: [dst, src, repeatTime, mask, dstBlkStride, srcBlkStride, dstRepStride, srcRepStride]
      l1: null

  ReduceDataBlock:
    description: Reduces each block to one result. CANN 9.1 has it in place of `block_reduce_*`.
    form: reduce_groups_by_type
    footprints:
      dst: block_results(dstRepStride)
    model: vector::reduce_data_block
    dtypes:
      310p a2 950: [SUM|MAX|MIN float16 float16, SUM|MAX|MIN float32 float32]
  BlockReduceSum:
    description: Adds up each block of 32 bytes, which makes eight results for a repeat.
    form: block_reduce
    model: vector::block_reduce_sum
  BlockReduceMax:
    description: Finds the greatest element of each block of 32 bytes.
    form: block_reduce
    model: vector::block_reduce_max
  BlockReduceMin:
    description: Finds the least element of each block of 32 bytes.
    form: block_reduce
    model: vector::block_reduce_min

  ReducePairElem:
    description: Adds each pair of neighbours. CANN 9.1 has it in place of `pair_reduce_sum`.
    form: reduce_groups_by_type
    footprints:
      dst: pair_results(dstRepStride)
    model: vector::pair_reduce_sum(dst, src)
    dtypes:
      310p a2 950: [SUM float16 float16, SUM float32 float32]
  PairReduceSum:
    description: Adds each pair of neighbours.
    formula: dst[i] = src[2 * i] + src[2 * i + 1]
    form: reduce_groups_repeats_first
    footprints:
      dst: pair_results(dstRepStride)
    model: vector::pair_reduce_sum

  GetReduceRepeatSumSpr:
    aliases: [GetAccVal]
    description: Reads the result of the last `reduce_sum` by count from a register.
    pipe: S
    template: [T]
    returns: {type: T, doc: The sum.}
    effect: reads
    model: vector::last_sum
    dtypes:
      a2 950: [float16, float32]
  GetReduceRepeatMaxMinSpr:
    aliases: [GetReduceMaxMinCount]
    description: Reads the overall extreme of the last maximum or minimum from a register.
    constraints:
      - That reduction must have had contiguous repeats, and must not have run in count mode.
    pipe: S
    params:
      maxMinValue: {type: T, reference: true, doc: The extreme.}
      maxMinIndex:
        type: T
        reference: true
        doc: After a reduction of each repeat, the extreme's index, as the bits of an integer.
    template: [T]
    model: vector::last_extreme
    overloads:
      indexed:
        args: [maxMinValue, maxMinIndex]
        dtypes:
          a2: [float16, float32]
      value:
        args: [maxMinValue]
        dtypes:
          310p: [float16, float32]
