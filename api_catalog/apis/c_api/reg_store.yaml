version: 1
title: Storing registers
description: >-
  From a register or a mask into UB. The places of the elements that a mask leaves out keep their bytes.
  With `align` in the name, the address is a multiple of 32 bytes. With `postupdate`, it moves on
  afterwards, and Python returns the new one.
header: c_api/reg_compute/reg_store.h
example: c_api_reg_arithmetic

params:
  target: {name: dst, type: UBAddress<T>, access: write, doc: Where to store to.}
  aligned: {name: dst_align32b, python: dst, type: UBAddress<T>, access: write, doc: Where to store to.}
  moving_target: {name: dst, type: UBAddress<T>, access: write, updated: true, doc: Where to store to.}
  moving_aligned:
    name: dst_align32b
    python: dst
    type: UBAddress<T>
    access: write
    updated: true
    doc: Where to store to.
  offset: {type: int32, doc: How many elements after the address the store starts.}
  step: {name: offset, type: int32, doc: "How far the address moves on: in elements, or for a mask in bytes."}
  offset_reg: {name: offset, type: AddrReg, doc: How far after the address the store starts.}
  block_stride: {type: uint16, doc: "From block to block in UB, in blocks."}
  repeat_stride: {type: uint16, doc: "How many blocks after the address it starts, or the address moves on."}
  cursor: {name: src0, type: UnalignRegForStore, mutated: true, doc: The state of this run of stores.}
  count: {range: [0, 512], doc: How many elements to store. At most a register's.}

forms:
  aligned_store:
    like: on_registers
    template: [T]
    claims: true
    overloads:
      plain: {args: [aligned, src, mask]}
      offset: {args: [aligned, src, offset, mask]}
      offset_reg: {args: [aligned, src, offset_reg, mask]}
  aligned_store_or_mask:
    like: aligned_store
    overloads:
      mask:
        args: [target, mask_src]
        dtypes:
          950: [uint8, uint16, uint32]
      mask_offset: {like: mask, args: [target, mask_src, offset]}
      mask_offset_reg: {like: mask, args: [target, mask_src, offset_reg]}
  moving_store:
    like: on_registers
    template: [T]
    claims: true
    overloads:
      plain: {args: [moving_aligned, src, step, mask]}
  moving_store_or_mask:
    like: moving_store
    overloads:
      mask:
        args: [moving_target, mask_src, step]
        dtypes:
          950: [uint8, uint16, uint32]

functions:
  asc_store:
    description: Stores a register, or its first elements, at any address.
    form: on_registers
    template: [T]
    claims: true
    model: reg::store_anywhere
    overloads:
      all:
        args: [target, src]
        dtypes:
          950: [upto32, int64]
      some:
        args: [target, src, count]
        dtypes:
          950: [upto8, b16, bfloat16, b32, float32, int64]
  asc_storealign:
    description: Stores a register or a mask as it is, or a register as eight blocks that lie apart.
    form: aligned_store_or_mask
    dtypes:
      950: [upto32]
    overloads:
      plain:
        model: c_api::store(dst_align32b, src, 0, mask, StoreDist::DIST_NORM, T)
      offset:
        model: c_api::store(dst_align32b, src, offset, mask, StoreDist::DIST_NORM, T)
      mask:
        model: reg::store(dst, src, MaskDist::DIST_NORM)
      mask_offset:
        model: null
      mask_offset_reg:
        model: null
      blocks:
        args: [aligned, src, block_stride, repeat_stride, mask]
        model: >-
          reg::store_blocks(dst_align32b, src, block_stride, repeat_stride, mask,
          DataCopyMode::DATA_BLOCK_COPY, PostLiteral::POST_MODE_NORMAL, T)
        dtypes:
          950: [integers, floats, all_float8s]
  asc_storealign_postupdate:
    description: >-
      Stores a register or a mask as it is, or a register as eight blocks that lie apart. Then the
      address moves on.
    form: moving_store_or_mask
    dtypes:
      950: [integers, floats]
    overloads:
      plain:
        model: reg::store(dst_align32b, src, offset, mask, PostLiteral::POST_MODE_UPDATE, StoreDist::DIST_NORM, T)
      blocks:
        args: [moving_aligned, src, block_stride, repeat_stride, mask]
        model: >-
          reg::store_blocks(dst_align32b, src, block_stride, repeat_stride, mask,
          DataCopyMode::DATA_BLOCK_COPY, PostLiteral::POST_MODE_UPDATE, T)
        dtypes:
          950: [integers, floats, all_float8s]
      mask:
        model: reg::store(dst, src, offset, PostLiteral::POST_MODE_UPDATE, MaskDist::DIST_NORM)
  asc_storealign_pack:
    description: Stores the low half of each element, or the even bits of a mask.
    form: aligned_store_or_mask
    dtypes:
      950: [b16, b32, b64, floats]
    overloads:
      plain:
        model: c_api::store(dst_align32b, src, 0, mask, StoreDist::DIST_PACK_B16, T)
      offset:
        model: c_api::store(dst_align32b, src, offset, mask, StoreDist::DIST_PACK_B16, T)
      mask:
        model: reg::store(dst, src, MaskDist::DIST_PACK)
      mask_offset:
        model: null
      mask_offset_reg:
        model: null
  asc_storealign_pack_postupdate:
    description: >-
      Stores the low half of each element, or the even bits of a mask. Then the address moves on.
    form: moving_store_or_mask
    dtypes:
      950: [b16, b32, b64, floats]
    overloads:
      plain:
        model: c_api::store_and_move(dst_align32b, src, offset, mask, StoreDist::DIST_PACK_B16, T)
      mask:
        model: reg::store(dst, src, offset, PostLiteral::POST_MODE_UPDATE, MaskDist::DIST_PACK)
  asc_storealign_pack_quarter:
    description: Stores the low byte of each element. CANN has deprecated its name with `_v2`.
    aliases: [asc_storealign_pack_v2]
    form: aligned_store
    dtypes:
      950: [b32, float32]
    overloads:
      plain:
        model: c_api::store(dst_align32b, src, 0, mask, StoreDist::DIST_PACK4_B32, T)
      offset:
        model: c_api::store(dst_align32b, src, offset, mask, StoreDist::DIST_PACK4_B32, T)
  asc_storealign_pack_quarter_postupdate:
    description: >-
      Stores the low byte of each element. Then the address moves on. CANN has deprecated its name
      with `_v2`.
    aliases: [asc_storealign_pack_postupdate_v2]
    form: moving_store
    dtypes:
      950: [b32, float32]
    overloads:
      plain:
        model: c_api::store_and_move(dst_align32b, src, offset, mask, StoreDist::DIST_PACK4_B32, T)
  asc_storealign_1st:
    description: Stores the first element alone.
    form: aligned_store
    dtypes:
      950: [upto32]
    overloads:
      plain: {args: [aligned, src], model: "c_api::store_first(dst_align32b, src, 0, T)"}
      offset: {args: [aligned, src, offset], model: c_api::store_first}
      offset_reg: {args: [aligned, src, offset_reg]}
  asc_storealign_1st_postupdate:
    description: Stores the first element alone. Then the address moves on.
    form: moving_store
    model: c_api::store_first_and_move
    dtypes:
      950: [integers, floats]
    overloads:
      plain: {args: [moving_aligned, src, step]}
  asc_storealign_intlv:
    description: Stores the elements of two registers in turn, in 512 bytes.
    form: aligned_store
    dtypes:
      950: [upto8, b16, halves, b32]
    overloads:
      plain: {args: [aligned, src0, src1], model: "c_api::store_pair(dst_align32b, src0, src1, 0, T)"}
      offset: {args: [aligned, src0, src1, offset], model: c_api::store_pair}
      offset_reg: {args: [aligned, src0, src1, offset_reg]}

  asc_storeunalign:
    description: >-
      Goes on with a run of stores at an address that need not be a multiple of 32 bytes. What does not
      fill a block is held back for the next store, or for `storeunalign_post`.
    form: on_registers
    template: [T]
    args: [target, cursor, src1, count]
    dtypes:
      950: [upto32, int64]
  asc_storeunalign_postupdate:
    description: The same as `storeunalign`, and it moves the address or the offset on.
    form: on_registers
    template: [T]
    params:
      src1: {doc: What to store.}
      mask_src1: {doc: "The mask to store, with a bit for each element."}
      offset_reg: {name: count, mutated: true, doc: How many elements to store.}
    dtypes:
      950: [upto32, int64]
    overloads:
      plain: {args: [moving_target, cursor, src1, count]}
      offset_reg: {args: [target, cursor, src1, offset_reg]}
      squeezed:
        doc: What the last `asc_squeeze_with_status` has kept.
        args: [target, cursor, src1]
        dtypes:
          950: [integers, int64, floats, float8s, float8_e8m0fnu, nibbles]
      mask:
        args: [moving_target, cursor, mask_src1]
        dtypes:
          950: [uint8, uint16, uint32]
  asc_storeunalign_post:
    description: Ends a run of unaligned stores, and writes what was held back.
    form: on_registers
    template: [T]
    params:
      cursor: {name: src}
      offset: {doc: How many elements after the address the run ends.}
      offset_reg: {doc: How far after the address the run ends.}
    dtypes:
      950: [upto32, int64]
    overloads:
      offset: {args: [target, cursor, offset]}
      offset_reg: {args: [target, cursor, offset_reg]}
      squeezed:
        args: [target, cursor]
        dtypes:
          950: [integers, int64, floats, float8s, float8_e8m0fnu, nibbles]
  asc_storeunalign_post_postupdate:
    description: Ends a run of `storeunalign_postupdate`, and writes what was held back.
    form: on_registers
    template: [T]
    params:
      cursor: {name: src}
    args: [moving_target, cursor, step]
    dtypes:
      950: [upto32, int64]

  asc_scatter:
    description: >-
      Stores each element at its own place, and no two may have the same. Of a register of bytes it stores
      the even ones.
    form: on_registers
    claims: true
    model: reg::scatter(dst, src, index, mask, T, U)
    template: [T, U]
    dtypes:
      950: [b8|b16|halves uint16, b32|float32 uint32]
    overloads:
      plain: {args: [target, src, index, mask]}
      register_first:
        doc: CANN has deprecated this order.
        cpp_only: true
        args: [src, target, index, mask]
