version: 1
title: The mask register
description: >-
  Which elements the calls with repeats and strides work on. A call with a count uses the register
  too, and leaves its count there, so set the mask again before the next call with strides.
header: c_api/vector_compute/vector_compute.h

forms:
  mask_setting: {pipe: S, chips: [a2]}

functions:
  asc_set_vector_mask:
    description: Sets a bit for each element of a repeat, or in count mode the number of elements.
    form: mask_setting
    params:
      mask1: {type: uint64, doc: The bits of elements 64 to 127. In count mode it is 0.}
      mask0: {type: uint64, doc: "The bits of elements 0 to 63, or the number."}
    args: [mask1, mask0]
    twin: SetVectorMask
    model: c_api::set_mask
  asc_set_mask_count:
    description: Makes the mask a number of elements. Calls then work out their own repeats.
    form: mask_setting
    twin: SetMaskCount
    model: mask::enter_count_mode
  asc_set_mask_norm:
    description: Makes the mask a bit for each element of a repeat, as it is at first.
    form: mask_setting
    twin: SetMaskNorm
    model: mask::leave_count_mode
  asc_init:
    description: Turns atomic copies off, and lets the mask take every element. Call it first.
    header: c_api/misc/misc.h
    pipe: S
    twin: InitSocState
    model: c_api::reset
