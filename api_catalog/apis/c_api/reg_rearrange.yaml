version: 1
title: Moving elements between registers
description: Fills, copies, packings and interleavings of registers and of masks.
header: c_api/reg_compute/reg_vector.h
example: c_api_reg_compare

variants:
  weaving:
    intlv:
      model: interleave
      text: Takes the elements of two registers in turn, and fills two with them
    deintlv:
      model: deinterleave
      text: Puts the even elements of two registers in the first result, and the odd ones in the second

functions:
  asc_duplicate_scalar:
    description: Fills a register with one value. With a mask, the other elements become zero.
    form: on_registers
    template: [T]
    params:
      value: {doc: What each element becomes.}
    overloads:
      all:
        args: [dst, value]
        model: reg::fill
        dtypes:
          950: [integers, floats, float8s, float8_e8m0fnu]
      masked:
        args: [dst, value, mask]
        model: reg::fill(dst, value, mask, MaskMergeMode::ZEROING, T)
        dtypes:
          950: [integers, floats, float8s]
  asc_duplicate:
    description: Fills a register with the first element of another.
    form: reg_unary
    model: reg::fill(dst, src, mask, HighLowPart::LOWEST, MaskMergeMode::ZEROING, T)
    dtypes:
      950: [integers, floats, float8s]
  asc_arange$(order):
    variants:
      order:
        "": {text: up from a value, order: INCREASE_ORDER}
        _descend: {text: down to a value, order: DECREASE_ORDER}
    description: Fills a register with numbers that count $(order.text).
    form: on_registers
    model: reg::count_from(dst, value, IndexOrder::$(order.order), T)
    template: [T]
    params:
      value: {doc: The least of them.}
    args: [dst, value]
    dtypes:
      950: [int8, int16, int32, ieee]
  asc_copy:
    description: >-
      Copies a register's elements, of which those that the mask leaves out keep their values. It also
      copies a mask, or makes one from a register's bits.
    form: reg_unary
    model: reg::move
    overloads:
      reg:
        model: reg::move(dst, src, mask, MaskMergeMode::MERGING, T)
        dtypes:
          950: [integers, floats]
      whole_mask: {args: [mask_dst, mask_src]}
      masks: {args: [mask_dst, mask_src, mask]}
      bits:
        params:
          part: {type: int16, range: [0, 31], doc: "Which of the register's 16 or 32 runs of bits."}
        template: [T]
        args: [mask_dst, src, part]
        model: reg::mask_from_bits
        dtypes:
          950: [uint16, uint32]
  asc_$(weaving):
    description: $(weaving.text).
    form: on_registers
    model: reg::$(weaving.model)
    template: [T]
    args: [dst0, dst1, src0, src1]
    dtypes:
      950: [integers, floats, all_float8s]
  asc_$(weaving)_$(width):
    description: The same as `$(weaving)`, for masks of $(width.bits)-bit elements.
    form: on_registers
    model: reg::$(weaving.model)(dst0, dst1, src0, src1, uint$(width.bits))
    params:
      dst0: {type: MaskReg}
      dst1: {type: MaskReg}
    args: [dst0, dst1, mask_src0, mask_src1]
  asc_pack$(half):
    variants:
      half:
        _to_low: {word: lower, part: LOWEST, note: "", sources: [uint8 uint16, uint16 uint32]}
        _to_high: {word: upper, part: HIGHEST, note: "", sources: [uint8 uint16, uint16 uint32]}
        "": {word: lower, part: LOWEST, note: " CANN has deprecated it.", sources: [uint8 b16, uint16 b32]}
        _v2: {word: upper, part: HIGHEST, note: " CANN has deprecated it.", sources: [uint8 b16, uint16 b32]}
    description: >-
      Puts the low half of each element, or the even bits of a mask, in the $(half.word) half of the
      result.$(half.note)
    form: on_registers
    model: reg::pack(dst, src, HighLowPart::$(half.part))
    overloads:
      reg:
        template: [T, U]
        args: [dst, other_src]
        model: reg::pack(dst, src, HighLowPart::$(half.part), T, U)
        dtypes:
          950: $(half.sources)
      masks: {args: [mask_dst, mask_src]}
  asc_unpack_$(half):
    variants:
      half: {lower: {part: LOWEST}, upper: {part: HIGHEST}}
    description: Widens the elements of the $(half) half of a register, or of a mask, to twice their size.
    form: on_registers
    model: reg::unpack(dst, src, HighLowPart::$(half.part))
    overloads:
      reg:
        template: [T, U]
        args: [dst, other_src]
        model: reg::unpack(dst, src, HighLowPart::$(half.part), T, U)
        dtypes:
          950: [int16 int8, uint16 uint8, int32 int16, uint32 uint16]
      masks: {args: [mask_dst, mask_src]}
  asc_squeeze$(status):
    variants:
      status:
        "": {mode: NO_STORE_REG, text: ""}
        _with_status:
          mode: STORE_REG
          text: " It counts their bytes, for `get_squeeze_status` and `storeunalign_postupdate`."
        _v2:
          mode: STORE_REG
          text: " It is the old name of `squeeze_with_status`, which CANN has deprecated."
    description: Packs the elements that the mask has, and puts zeros after them.$(status.text)
    form: reg_unary
    model: reg::squeeze(dst, src, mask, SqueezeMode::$(status.mode), T)
    dtypes:
      950: [integers, floats, all_float8s]
  asc_clear_ar_spr:
    description: Clears the count of `squeeze_with_status`.
    form: on_registers
    model: reg::clear_special(SpecialPurposeReg::AR)
  asc_unsqueeze:
    description: Gives each element the number of those before it that the mask has.
    form: on_registers
    model: reg::count_before
    template: [T]
    args: [dst, mask]
    dtypes:
      950: [integers]
