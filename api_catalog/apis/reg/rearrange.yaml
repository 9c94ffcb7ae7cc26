version: 1
title: Filling and rearranging registers
description: Calls that put values into a register, or move its elements, and compute nothing.
header: basic_api/reg_compute/kernel_reg_compute_vec_duplicate_intf.h

enums:
  IndexOrder:
    description: Whether a sequence rises or falls.
    members: {INCREASE_ORDER: 0, DECREASE_ORDER: 1}
  SqueezeMode:
    cpp: GatherMaskMode
    description: Whether `squeeze` counts the bytes that it keeps, in the special register AR.
    members: {NO_STORE_REG: 0, STORE_REG: 1}

forms:
  two_to_two:
    params:
      dst0: {type: MaskReg, mutated: true, doc: The first result.}
      dst1: {type: MaskReg, mutated: true, doc: The second result.}
    template: [T]
    overloads:
      registers:
        args: [dstReg0, dstReg1, srcReg0, srcReg1]
        dtypes:
          950: [bool|integers|all_floats]
      masks:
        args: [dst0, dst1, src0, src1]
        dtypes:
          950: [b8|b16|b32]
  halves:
    overloads:
      registers:
        template: [T, U, part]
        args: [dstReg, otherSrc]
      masks:
        template: [part]
        args: [dst, src]

functions:
  Duplicate:
    description: Fills a register with a value, or with the first element of another.
    params:
      scalarValue: {doc: What each element becomes.}
      pos: {type: HighLowPart, default: LOWEST, doc: Which element of `src` to take.}
    model: reg::fill
    dtypes:
      950: [b8|b16|b32|b64]
    overloads:
      all:
        template: [T, S]
        args: [dstReg, scalarValue]
      masked:
        template: [T, mode, S]
        args: [dstReg, scalarValue, mask]
      first:
        template: [T, pos, mode]
        args: [dstReg, srcReg, mask]
        requires: {pos == "LOWEST": Only the lowest element can be taken.}
  Arange:
    header: basic_api/reg_compute/kernel_reg_compute_vec_arange_intf.h
    description: Fills a register with numbers that are 1 apart. Integers wrap round.
    params:
      scalarValue: {doc: "The least: the first of a rising sequence, or the last of a falling one."}
      order: {type: IndexOrder, default: INCREASE_ORDER, doc: Whether they rise or fall.}
    template: [T, order, S]
    args: [dstReg, scalarValue]
    model: reg::count_from
    dtypes:
      950: [int8|int16|int32|int64|floats]
  Move:
    header: basic_api/reg_compute/kernel_reg_compute_copy_intf.h
    description: >-
      Copies a register or a mask. What `mask` leaves out keeps its value in a register, and is
      cleared in a mask.
    params:
      mode: {default: MERGING}
    model: reg::move
    overloads:
      all:
        template: [T]
        args: [dstReg, srcReg]
        dtypes:
          950: [bool|integers|all_floats]
      masked:
        like: all
        template: [T, mode]
        args: [dstReg, srcReg, mask]
        requires: {mode == "MERGING": Only `MERGING` exists for this call.}
      bits:
        args: [dst, src]
      masked_bits:
        args: [dst, src, mask]
  Interleave:
    description: Takes elements from two sources in turn. The first half of them goes to `dst0`.
    constraints:
      - On the chip, elements of 64 bits need `RegTraitNumTwo`.
    form: two_to_two
    model: reg::interleave
  DeInterleave:
    description: Reads two sources as one, and puts its even elements in `dst0` and its odd ones in `dst1`.
    constraints:
      - On the chip, elements of 64 bits need `RegTraitNumTwo`.
    form: two_to_two
    model: reg::deinterleave
  Pack:
    header: basic_api/reg_compute/kernel_reg_compute_pack_intf.h
    description: >-
      Puts the low half of each element, or each even bit of a mask, into one half of the
      destination. The other half becomes zero.
    form: halves
    model: reg::pack
    overloads:
      registers:
        dtypes:
          950: [uint8 int16|uint16, uint16 int32|uint32, uint32 int64|uint64]
  UnPack:
    header: basic_api/reg_compute/kernel_reg_compute_pack_intf.h
    description: Widens the elements in one half of a register, or spreads half a mask over its even bits.
    form: halves
    model: reg::unpack
    overloads:
      registers:
        dtypes:
          950: [int16 int8, uint16 uint8, int32 int16, uint32 uint16, int64 int32, uint64 uint32]
  Squeeze:
    header: basic_api/reg_compute/kernel_reg_compute_gather_mask_intf.h
    description: Moves the elements that the mask has to the front, in order. The rest become zero.
    constraints:
      - With `STORE_REG`, a `store_un_align` must come before the next `squeeze`.
    params:
      store: {type: SqueezeMode, default: NO_STORE_REG, doc: Whether AR counts the bytes.}
    template: [T, store]
    args: [dstReg, srcReg, mask]
    model: reg::squeeze
    dtypes:
      950: [int8|uint8|int16|uint16|int32|uint32|floats]
  Unsqueeze:
    header: basic_api/reg_compute/kernel_reg_compute_gather_mask_intf.h
    description: Counts, for each element, how many of those before it the mask has.
    template: [T]
    args: [dstReg, mask]
    model: reg::count_before
    dtypes:
      950: [int8|uint8|int16|uint16|int32|uint32]
