version: 1
title: Storing registers
description: >-
  From a register into UB. The places of the elements that the mask leaves out keep their bytes. In
  Python, a form that moves the address on returns the new one.
header: basic_api/reg_compute/kernel_reg_compute_datacopy_intf.h

enums:
  StoreDist:
    description: How a register is laid into UB. `B16` speaks of elements of 16 bits.
    members:
      DIST_NORM: {value: 16, doc: As it is.}
      DIST_NORM_B8: {value: 0, doc: "As it is, with the mask read for this width."}
      DIST_NORM_B16: {value: 1, doc: "As `DIST_NORM_B8`, for 16 bits."}
      DIST_NORM_B32: {value: 2, doc: "As `DIST_NORM_B8`, for 32 bits."}
      DIST_FIRST_ELEMENT_B8: {value: 3, doc: "The first element alone, whatever the mask."}
      DIST_FIRST_ELEMENT_B16: {value: 4, doc: "As `DIST_FIRST_ELEMENT_B8`, for 16 bits."}
      DIST_FIRST_ELEMENT_B32: {value: 5, doc: "As `DIST_FIRST_ELEMENT_B8`, for 32 bits."}
      DIST_PACK_B16: {value: 6, doc: The low half of each element.}
      DIST_PACK_B32: {value: 7, doc: "As `DIST_PACK_B16`, for 32 bits."}
      DIST_PACK_B64: {value: 10, doc: "As `DIST_PACK_B16`, for 64 bits."}
      DIST_PACK4_B32: {value: 12, doc: The low byte of each element.}
      DIST_INTLV_B8: {value: 8, doc: "The elements of two registers in turn, whatever the mask."}
      DIST_INTLV_B16: {value: 9, doc: "As `DIST_INTLV_B8`, for 16 bits."}
      DIST_INTLV_B32: {value: 11, doc: "As `DIST_INTLV_B8`, for 32 bits."}

params:
  dstAddr: {type: UBAddress<T>, python: address, access: write, doc: Where to store to.}
  movingDst:
    name: dstAddr
    type: UBAddress<T>
    python: address
    access: write
    updated: true
    doc: Where to store to.
  storedMask: {name: mask, python: src, type: MaskReg, reference: true, doc: The mask to store.}
  dist: {type: StoreDist, default: DIST_NORM, doc: How the register is laid out.}
  pairDist: {name: dist, type: StoreDist, doc: The width of the elements that take turns.}
  ureg: {type: UnalignRegForStore, mutated: true, doc: The state of this run of stores.}
  areg: {type: AddrReg, reference: true, python: offset, doc: How far after the address the store starts.}

forms:
  store:
    footprints: {dstAddr: claimed()}
    dtypes:
      950: [b8|b16|b32|b64]

functions:
  StoreAlign:
    description: >-
      Stores one register, two, or a mask. The address is a multiple of 32 bytes, or of the bytes
      that can be written if those are fewer.
    form: store
    model: reg::store
    overloads:
      plain:
        template: [T, dist]
        args: [dstAddr, srcReg, mask]
        requires:
          dist not in ("DIST_INTLV_B8", "DIST_INTLV_B16", "DIST_INTLV_B32"): >-
            A `DIST_INTLV` mode needs two registers.
      offset: {like: plain, args: [dstAddr, srcReg, offset, mask]}
      moving:
        like: plain
        template: [T, postMode, dist]
        args: [movingDst, srcReg, postUpdateStride, mask]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
      pair:
        template: [T, pairDist]
        args: [dstAddr, srcReg0, srcReg1, mask]
        requires:
          dist in ("DIST_INTLV_B8", "DIST_INTLV_B16", "DIST_INTLV_B32"): >-
            Every mode but `DIST_INTLV` needs one register.
      pair_offset: {like: pair, args: [dstAddr, srcReg0, srcReg1, offset, mask]}
      blocks:
        doc: Eight blocks.
        template: [T, dataMode]
        args: [dstAddr, srcReg, dataBlockStride, mask]
        model: reg::store_blocks
        dtypes:
          950: [b8|b16|b32]
      blocks_moving:
        like: blocks
        template: [T, dataMode, postMode]
        args: [movingDst, srcReg, dataBlockStride, repeatStride, mask]
      mask:
        template: [T, maskDist]
        args: [dstAddr, storedMask]
        requires: {dist != "DIST_DS": Give `DIST_NORM` or `DIST_PACK`.}
      mask_offset: {like: mask, args: [dstAddr, storedMask, offset]}
      mask_moving:
        like: mask
        template: [T, postMode, maskDist]
        args: [movingDst, storedMask, maskStep]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
  Store:
    description: Stores a register, or its first elements, at any address.
    form: store
    params:
      count: {type: uint32, range: [0, 256], doc: How many elements. At most a register's.}
    template: [T]
    model: reg::store_anywhere
    overloads:
      all: {args: [dstAddr, srcReg]}
      some: {args: [dstAddr, srcReg, count]}
  StoreUnAlign:
    description: >-
      Goes on with a run of stores at an address that need not be a multiple of 32 bytes. What does
      not fill a block is held back for the next store, or for `store_un_align_post`.
    form: store
    params:
      postMode: {default: POST_MODE_UPDATE}
      postUpdateStride: {type: uint32, range: [0, 256], doc: "How many elements to store, and to move on by."}
    template: [T, postMode]
    model: reg::store_next
    overloads:
      moving:
        args: [movingDst, srcReg, ureg, postUpdateStride]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
      offset:
        params:
          dstAddr: {reference: true}
        args: [dstAddr, srcReg, ureg, areg]
      squeezed:
        doc: What the last `squeeze` has kept, after all that AR had counted before it.
        args: [dstAddr, srcReg, ureg]
      mask:
        doc: A bit for each element.
        template: [T]
        args: [movingDst, storedMask, ureg]
        dtypes:
          950: [b16|b32]
  StoreUnAlignPost:
    description: Ends a run of unaligned stores, and writes what was held back.
    form: store
    template: [T]
    model: reg::end_stores
    overloads:
      moving:
        params:
          postMode: {default: POST_MODE_UPDATE}
        template: [T, postMode]
        args: [movingDst, ureg, postUpdateStride]
      offset:
        params:
          dstAddr: {reference: true}
        args: [dstAddr, ureg, areg]
      squeezed: {args: [dstAddr, ureg]}
  Scatter:
    description: >-
      Stores each element at its own place, and no two may have the same. Of a register of bytes it
      stores the even ones.
    params:
      baseAddr: {type: UBAddress<T>, python: address, access: write, doc: A multiple of 32 bytes.}
    template: [T, U]
    args: [baseAddr, srcReg, index, mask]
    footprints: {baseAddr: claimed()}
    model: reg::scatter
    dtypes:
      950: [int8|uint8|b16 uint16, int32|uint32|float32 uint32, int64|uint64 uint32|uint64]
