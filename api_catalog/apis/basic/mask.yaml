version: 1
title: The vector mask
description: >-
  The register that chooses which elements a vector instruction touches. Set it once, and pass
  `is_set_mask=False` to the calls that share it.
header: basic_api/kernel_common.h

enums:
  MaskMode:
    description: How the vector unit reads its mask register.
    members:
      NORMAL: {value: 0, doc: One bit for each element of a repeat.}
      COUNTER: {value: 1, doc: The number of elements of the whole instruction.}

constants:
  MASK_PLACEHOLDER:
    type: uint64
    value: 0
    description: The mask to pass to a call that has `is_set_mask=False`.
  MASK_PLACEHOLDER_LIST:
    type: uint64[2]
    value: [0, 0]
    description: The bit mask to pass to a call that has `is_set_mask=False`.

functions:
  SetVectorMask:
    description: Writes the mask register.
    pipe: S
    template: [T, mode]
    params:
      T: {doc: The type of the elements that the mask is for.}
      mode: {type: MaskMode, default: NORMAL, doc: The mode that the vector unit is in.}
      len:
        type: int32
        python: length
        range: [0, 2147483647]
        doc: The leading elements of each repeat, or in count mode those of the whole instruction.
      maskHigh: {type: uint64, doc: The bits for elements 64 to 127. 0 in count mode.}
      maskLow: {type: uint64, doc: "The bits for elements 0 to 63, or in count mode the count."}
    overloads:
      length: {args: [len], model: mask::set_length}
      bits:
        args: [maskHigh, maskLow]
        model: mask::set_bits(maskHigh, maskLow)
  ResetMask:
    description: Sets every bit of the mask register, as it is when a kernel starts.
    model: mask::reset
    pipe: S
  SetMaskCount:
    description: >-
      Enters count mode, in which the mask is a number of elements and the hardware works out the
      repeats.
    model: mask::enter_count_mode
    constraints:
      - Call `set_mask_norm` before the kernel ends.
    pipe: S
  SetMaskNorm:
    description: Leaves count mode.
    model: mask::leave_count_mode
    pipe: S
