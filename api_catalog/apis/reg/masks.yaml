version: 1
title: Masks
description: Making the masks that choose a call's elements. `and_`, `select` and others take masks too.
header: basic_api/reg_compute/kernel_reg_compute_maskreg_intf.h

enums:
  MaskPattern:
    description: The elements that a new mask has.
    members:
      ALL: {value: 0, doc: Every element.}
      VL1: {value: 1, doc: The first element.}
      VL2: {value: 2, doc: The first 2.}
      VL3: {value: 3, doc: The first 3.}
      VL4: {value: 4, doc: The first 4.}
      VL8: {value: 5, doc: The first 8.}
      VL16: {value: 6, doc: The first 16.}
      VL32: {value: 7, doc: The first 32.}
      VL64: {value: 8, doc: The first 64.}
      VL128: {value: 9, doc: The first 128.}
      M3: {value: 10, doc: Each whose index is a multiple of 3.}
      M4: {value: 11, doc: Each whose index is a multiple of 4.}
      H: {value: 12, doc: The first half.}
      Q: {value: 13, doc: The first quarter.}
      ALLF: {value: 15, doc: No element.}

params:
  regTrait:
    type: RegTrait
    default: RegTraitNumOne
    doc: The `RegTrait` of the registers that the mask is for.

functions:
  CreateMask:
    description: A mask with a fixed pattern of elements.
    params:
      mode: {type: MaskPattern, default: ALL, doc: Which elements it has.}
    template: [T, mode, regTrait]
    effect: none
    returns: {type: MaskReg}
    dtypes:
      950: [b8|b16|b32|b64]
    model: reg::patterned
  UpdateMask:
    description: >-
      A mask of the first `count` elements, or of all if a register has fewer. It takes them off the
      count, so that a loop can ask again: `mask, left = update_mask(left, dtype)`.
    params:
      scalarValue: {type: uint32, python: count, updated: true, doc: The elements that are left.}
    template: [T, regTrait]
    args: [scalarValue]
    returns: {type: MaskReg}
    dtypes:
      950: [b8|b16|b32|b64]
    model: reg::counted
  MoveMask:
    description: The mask that `set_vector_mask` has left, with each bit spread over its element.
    template: [T]
    effect: reads
    returns: {type: MaskReg}
    dtypes:
      950: [b16|b32]
    model: reg::vector_mask
  MaskGenWithRegTensor:
    description: Takes a bit for each element from a register, which holds 16 or 32 such masks.
    params:
      offset: {type: int16, range: [0, 31], doc: "Which mask: up to 15 for a type of 16 bits."}
    template: [T, offset]
    args: [dst, srcReg]
    dtypes:
      950: [b16|b32]
    model: reg::mask_from_bits
