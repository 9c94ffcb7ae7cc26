version: 1
title: Masks and comparisons of registers
description: >-
  A mask has a bit for each byte of a register. An element takes part in a call if the bit of its first
  byte is set.
header: c_api/reg_compute/reg_vector.h

enums:
  asc_mask_pattern:
    description: The elements that a new mask has. In C++ these are the compiler's own constants.
    python: Pattern
    scoped: false
    members:
      PAT_ALL: {value: 0, doc: Every element.}
      PAT_VL1: {value: 1, doc: The first element.}
      PAT_VL2: {value: 2, doc: The first 2.}
      PAT_VL3: {value: 3, doc: The first 3.}
      PAT_VL4: {value: 4, doc: The first 4.}
      PAT_VL8: {value: 5, doc: The first 8.}
      PAT_VL16: {value: 6, doc: The first 16.}
      PAT_VL32: {value: 7, doc: The first 32.}
      PAT_VL64: {value: 8, doc: The first 64.}
      PAT_VL128: {value: 9, doc: The first 128.}
      PAT_M3: {value: 10, doc: Each whose index is a multiple of 3.}
      PAT_M4: {value: 11, doc: Each whose index is a multiple of 4.}
      PAT_H: {value: 12, doc: The first half.}
      PAT_Q: {value: 13, doc: The first quarter.}
      PAT_ALLF: {value: 15, doc: No element.}

functions:
  asc_create_mask_$(width):
    description: Gives a mask with a fixed pattern of $(width.bits)-bit elements.
    form: on_registers
    params:
      pat_mode: {type: asc_mask_pattern, doc: Which elements it has.}
    args: [pat_mode]
    effect: none
    model: c_api::patterned(pat_mode, uint$(width.bits))
    returns: {type: MaskReg}
  asc_update_mask_$(width):
    description: >-
      Gives a mask of the first `value` elements of $(width.bits) bits, or of all $(width.lanes). It takes
      them off the count, so that a loop can ask again.
    form: on_registers
    params:
      value: {type: uint32, updated: true, doc: The elements that are left.}
    args: [value]
    model: reg::counted(value, RegTraitNumOne, uint$(width.bits))
    returns: {type: MaskReg}
  asc_get_mask_spr_$(width):
    without: [asc_get_mask_spr_b8]
    description: Gives the vector unit's mask register, as a mask of $(width.bits)-bit elements.
    header: c_api/reg_compute/reg_load.h
    form: on_registers
    model: reg::vector_mask(uint$(width.bits))
    effect: reads
    returns: {type: MaskReg}

  asc_$(relation):
    model: reg::compare(dst, src0, src1, mask, CMPMODE::$(relation.mode), T)
    description: Tells whether each element is $(relation.words) the one at its place in `src1`.
    form: reg_binary
    overloads:
      reg: {args: [mask_dst, src0, src1, mask]}
    dtypes:
      950: [integers, $(relation.in_registers)]
  asc_$(relation)_scalar:
    description: Tells whether each element is $(relation.words) one value.
    form: reg_with_scalar
    model: reg::compare(dst, src, value, mask, CMPMODE::$(relation.mode), T)
    overloads:
      reg: {args: [mask_dst, src, value, mask]}
    dtypes:
      950: [integers, floats]
  asc_select:
    description: Takes each element, or each bit of a mask, from `src0` where `mask` has it, and else from `src1`.
    form: reg_binary
    model: reg::select
    params:
      mask: {doc: The elements to take from `src0`.}
    overloads:
      reg:
        dtypes:
          950: [integers, floats, cube_float8s]
      masks: {args: [mask_dst, mask_src0, mask_src1, mask]}
