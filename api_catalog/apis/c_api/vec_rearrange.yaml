version: 1
title: Moving elements in UB
description: Fills, masked copies, gathers, transposes and sorts.
header: c_api/vector_compute/vector_compute.h

params:
  src_offset: {type: UBAddress<uint32>, access: read, doc: "The offsets from `src`, in bytes."}

enums:
  ub_addr8_t:
    description: A register that holds the addresses of eight blocks.
    scoped: false
    members: {VA0: 0, VA1: 1, VA2: 2, VA3: 3, VA4: 4, VA5: 5, VA6: 6, VA7: 7}

forms:
  five_dimensions:
    pipe: V
    with_sync: true
    params:
      dst: {type: ub_addr8_t, access: null, doc: "It and the next register have the 16 blocks to write."}
      src: {type: ub_addr8_t, access: null, doc: "It and the next register have the 16 blocks to read."}
      repeat: {doc: "How many repeats to run. If it is 1, the strides are added even to that one."}
      dst_stride: {type: uint16, doc: "From repeat to repeat of each block written, in blocks."}
      src_stride: {type: uint16, doc: "From repeat to repeat of each block read, in blocks."}
    args: [dst, src, repeat, dst_stride, src_stride]

functions:
  asc_duplicate:
    description: Fills elements with one value.
    pipe: V
    template: [T]
    params:
      value: {name: src, doc: What each element becomes.}
    twin: Duplicate
    model: vector::duplicate
    dtypes:
      a2: [b16, b32, floats]
    overloads:
      count:
        with_sync: true
        args: [dst, value, count]
        lanes: leading(count)
        footprints: {dst: contiguous()}
      strided:
        args: [dst, value, repeat, dst_block_stride, dst_repeat_stride]
        lanes: under_mask(repeat)
        footprints:
          dst: strided(dst_block_stride, dst_repeat_stride)
  asc_brcb:
    description: Fills a block with each element. A repeat takes eight elements.
    pipe: V
    with_sync: true
    template: [T]
    params:
      repeat: {doc: How many repeats to run. The mask register has no say.}
    args: [dst, src, dst_block_stride, dst_repeat_stride, repeat]
    lanes: whole(repeat)
    footprints:
      dst: strided(dst_block_stride, dst_repeat_stride)
      src: per_block()
    apart: true
    twin: Brcb
    model: vector::brcb
    dtypes:
      a2: [uint16, uint32]
  asc_copy:
    description: Copies elements within UB.
    form: unary
    twin: Copy
    model: vector::copy
    dtypes:
      a2: [b16, b32]
    overloads:
      strided:
        footprints:
          dst: copied(dst_block_stride, dst_repeat_stride, repeat)
          src: copied(src_block_stride, src_repeat_stride, repeat)
  asc_gather:
    description: Collects the elements that lie at some offsets.
    pipe: V
    template: [T]
    footprints:
      src: tensor()
      src_offset: per_lane()
    apart: true
    twin: Gather
    model: vector::gather(dst, src, src_offset, 0)
    dtypes:
      a2: [b16, b32, floats]
    overloads:
      count:
        with_sync: true
        args: [dst, src, src_offset, count]
        lanes: leading(count)
        footprints: {dst: contiguous()}
      strided:
        args: [dst, src, src_offset, dst_repeat_stride, repeat]
        lanes: under_mask(repeat)
        footprints:
          dst: strided(1, dst_repeat_stride)
  asc_gather_datablock:
    description: Collects the blocks that lie at some offsets. A repeat takes eight.
    pipe: V
    template: [T]
    params:
      dst_block_stride: {type: uint8}
      repeat: {doc: How many repeats to run. The mask register has no say.}
    apart: true
    twin: Gatherb
    model: vector::gather_blocks
    overloads:
      strided:
        with_sync: true
        args: [dst, src, src_offset, dst_repeat_stride, dst_block_stride, repeat]
        lanes: whole(repeat)
        footprints:
          dst: strided(dst_block_stride + (dst_block_stride == 0), dst_repeat_stride)
          src: tensor()
          src_offset: per_block()
        dtypes:
          a2: [uint16, uint32]
  asc_reduce:
    description: Packs the elements that a pattern of bits keeps. `get_rsvd_count` then counts them.
    pipe: V
    template: [T]
    params:
      src1: {doc: "The pattern, with a bit for each element."}
      repeat: {type: uint16, doc: How many repeats to run. Only a mask in count mode has a say.}
      src0_repeat_stride: {type: uint16}
      pattern_mode:
        type: uint8
        range: [0, 7]
        doc: >-
          0 for the pattern in `src1`. 1 and 2 keep the even and the odd elements, 3 to 6 the first to
          the last of each four, and 7 all.
    footprints:
      dst: tensor()
      src0: tensor()
      src1: tensor()
    twin: GatherMask
    model: c_api::pack
    dtypes:
      a2: [uint16, uint32]
    overloads:
      count:
        with_sync: true
        args: [dst, src0, src1, count]
      strided:
        args: [dst, src0, src1, repeat, src0_block_stride, pattern_mode, src0_repeat_stride,
               src1_repeat_stride]
  asc_get_rsvd_count:
    description: Tells how many elements the last `reduce` kept.
    constraints:
      - The scalar pipe must have waited for that call.
    pipe: S
    chips: [a2]
    effect: reads
    returns: {type: int64}
    twin: GetGatherMaskRemainCount
    model: vector::last_gathered
  asc_squeeze:
    description: Packs the elements of `src0` whose bits in `src1` are set.
    constraints:
      - CANN does not say how the strides apply to a packed result. The model runs `reduce`.
    form: binary
    overloads:
      count: null
    dtypes:
      a2: [uint16, uint32]

  asc_transpose:
    description: Transposes a matrix of 16 by 16 elements.
    pipe: V
    with_sync: true
    template: [T]
    args: [dst, src]
    footprints:
      dst: elements(256)
      src: elements(256)
    twin: Transpose
    model: vector::transpose_matrix
    dtypes:
      a2 950: [b16]
  asc_set_va_reg:
    description: Puts the addresses of eight blocks in a register, for `transto5hd_b16` and its like.
    pipe: S
    template: [T]
    params:
      addr: {type: ub_addr8_t, doc: Which of the eight registers to fill.}
      src_array: {type: "UBAddress<T>[8]", doc: The blocks.}
    args: [addr, src_array]
    dtypes:
      a2 950: [integers, ieee]
  asc_transto5hd_$(bits):
    variants:
      bits: {b16: 16, b32: 32}
    description: >-
      Transposes 16 blocks of $(bits.text)-bit elements in each repeat: the elements at one place in
      them all become neighbours.
    form: five_dimensions
  asc_transto5hd_b8:
    description: >-
      Transposes one half of each of 16 blocks of 8-bit elements in each repeat: the elements at one
      place in them all become neighbours.
    form: five_dimensions
    params:
      dst_high_half: {type: bool, doc: Whether the upper half of each block is written.}
      src_high_half: {type: bool, doc: Whether the upper half of each block is read.}
    args: [dst, src, repeat, dst_stride, src_stride, dst_high_half, src_high_half]

  asc_bitsort:
    description: >-
      Sorts each run of 32 scores, the greatest first, into records of 8 bytes that hold a score and
      its index.
    pipe: V
    with_sync: true
    template: [T]
    params:
      src0: {doc: The scores.}
      src1: {type: UBAddress<uint32>, doc: Their indices.}
      repeat: {type: int32, range: [0, 255], doc: How many runs to sort.}
    args: [dst, src0, src1, repeat]
    footprints:
      dst: records(repeat)
      src0: scores(repeat)
      src1: scores(repeat)
    twin: Sort32
    model: vector::sort32
    dtypes:
      a2 950: [ieee]
  asc_mrgsort4:
    description: Merges up to four sorted lists of the records that `bitsort` makes.
    constraints:
      - Several repeats need four adjoining lists of one length, and a merge that does not stop early.
    pipe: V
    with_sync: true
    template: [T]
    params:
      src: {type: "UBAddress<T>[4]", access: null, doc: The lists.}
      repeat: {doc: How many merges to run. Each starts after the four lists of the last.}
      element_length_0: {type: uint16, range: [0, 4095], doc: The records of the first list.}
      element_length_1: {type: uint16, range: [0, 4095], doc: The records of the second list.}
      element_length_2: {type: uint16, range: [0, 4095], doc: The records of the third list.}
      element_length_3: {type: uint16, range: [0, 4095], doc: The records of the fourth list.}
      if_exhausted_suspension: {type: bool, doc: Whether to stop when one list runs out.}
      valid_bit: {type: uint8, doc: "3, 7 or 15, for two, three or four lists."}
    args: [dst, src, repeat, element_length_0, element_length_1, element_length_2, element_length_3,
           if_exhausted_suspension, valid_bit]
    footprints: {dst: tensor()}
    apart: true
    twin: MrgSort
    model: c_api::merge
    dtypes:
      a2 950: [ieee]
  asc_get_vms4_sr:
    description: Tells how many records the last `mrgsort4` that stopped early took from each list.
    constraints:
      - The scalar pipe must have waited for that call.
    pipe: S
    chips: [a2]
    params:
      sorted_num: {type: "uint16[4]", mutated: true, doc: An `asc.array` that takes the numbers.}
    args: [sorted_num]
    twin: GetMrgSortResult
    model: c_api::last_merged
