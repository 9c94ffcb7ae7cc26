version: 1
title: Comparisons in UB
description: Comparisons that give a bit for each element, and the selection that takes such bits.
header: c_api/vector_compute/vector_compute.h

params:
  bits:
    name: dst
    type: UBAddress<U>
    access: write
    doc: Takes a bit for each element, the lowest bit first.
  repeat: {doc: How many repeats of eight blocks to run. The mask register has no say.}

variants:
  compared:
    lt: {mode: LT, words: less than, dtypes: ieee}
    le: {mode: LE, words: less than or equal to, dtypes: ieee}
    gt: {mode: GT, words: greater than, dtypes: ieee}
    ge: {mode: GE, words: greater than or equal to, dtypes: ieee}
    eq: {mode: EQ, words: equal to, dtypes: ieee|int32}
    ne: {mode: NE, words: not equal to, dtypes: ieee}

functions:
  asc_$(compared):
    description: Tells whether each element is $(compared.words) the one at its place in `src1`.
    pipe: V
    with_sync: true
    twin: Compare
    params:
      dst_block_stride: {type: uint8, doc: The model leaves no gap between the bits.}
      dst_repeat_stride: {type: uint8, doc: The model leaves no gap between the bits.}
    footprints:
      src0: strided(src0_block_stride, src0_repeat_stride)
      src1: strided(src1_block_stride, src1_repeat_stride)
    overloads:
      strided:
        template: [T, U]
        args: [bits, src0, src1, repeat, dst_block_stride, src0_block_stride, src1_block_stride,
               dst_repeat_stride, src0_repeat_stride, src1_repeat_stride]
        lanes: whole(repeat)
        footprints: {dst: bits()}
        model: vector::compare(dst, src0, src1, CMPMODE::$(compared.mode))
        dtypes:
          a2: [$(compared.dtypes) uint8]
      remembered:
        doc: Compares one repeat into the compare register. A masked-off bit keeps its value.
        template: [T]
        params:
          repeat: {doc: "With no `dst`, one repeat is compared, whatever this says."}
        args: [src0, src1, repeat, dst_block_stride, src0_block_stride, src1_block_stride,
               dst_repeat_stride, src0_repeat_stride, src1_repeat_stride]
        lanes: under_mask(1)
        model: c_api::compare_to_register(src0, src1, CMPMODE::$(compared.mode))
        dtypes:
          a2: [ieee]
  asc_$(compared)_scalar:
    description: Tells whether each element is $(compared.words) one value.
    pipe: V
    twin: Compares
    params:
      dst_block_stride: {doc: The model leaves no gap between the bits.}
      dst_repeat_stride: {doc: The model leaves no gap between the bits.}
    overloads:
      strided:
        with_sync: true
        template: [T, U]
        args: [bits, src, value, repeat, dst_block_stride, src_block_stride, dst_repeat_stride,
               src_repeat_stride]
        lanes: whole(repeat)
        footprints:
          dst: bits()
          src: strided(src_block_stride, src_repeat_stride)
        model: vector::compare_scalar(dst, src, value, CMPMODE::$(compared.mode))
        dtypes:
          a2: [$(compared.dtypes) uint8]
  asc_select:
    description: >-
      Takes each element from `src0` where the compare register has a one, and else from `src1`. All
      repeats use the same bits.
    form: binary
    params:
      repeat: {doc: "How many repeats of eight blocks to run, under the mask register."}
    twin: Select
    model: vector::select_by_register(dst, src0, src1, SELMODE::VSEL_CMPMASK_SPR)
    dtypes:
      a2: [ieee]
  asc_get_cmp_mask:
    description: Stores the 128 bits of the compare register.
    pipe: V
    chips: [a2]
    params:
      dst: {type: UBAddress<uint8>, doc: Takes 16 bytes.}
    args: [dst]
    footprints: {dst: compare_register()}
    twin: GetCmpMask
    model: vector::get_cmp_mask
  asc_set_cmp_mask:
    description: Loads the 128 bits of the compare register, for `select`.
    pipe: V
    chips: [a2]
    params:
      sel_mask: {type: UBAddress<uint8>, access: read, doc: Holds 16 bytes.}
    args: [sel_mask]
    footprints: {sel_mask: compare_register()}
    twin: SetCmpMask
    model: vector::set_cmp_mask
