version: 1
title: Loading registers
description: >-
  From UB into a register. A load may run past the end of its buffer, and those bytes are then
  undefined. In Python, a form that moves the address on returns the new one.
header: basic_api/reg_compute/kernel_reg_compute_datacopy_intf.h

enums:
  PostLiteral:
    description: Whether a load or a store moves its address on.
    members:
      POST_MODE_NORMAL: {value: 0, doc: The address stays.}
      POST_MODE_UPDATE: {value: 1, doc: The address moves on after the access.}
  DataCopyMode:
    description: The unit of a strided load or store.
    members: {DATA_BLOCK_COPY: 0}
  LoadDist:
    description: How the bytes of UB are spread over a register. `B16` speaks of elements of 16 bits.
    members:
      DIST_NORM: {value: 0, doc: As they lie.}
      DIST_BRC_B8: {value: 1, doc: "One element, to every place."}
      DIST_BRC_B16: {value: 2, doc: "As `DIST_BRC_B8`, for 16 bits."}
      DIST_BRC_B32: {value: 3, doc: "As `DIST_BRC_B8`, for 32 bits."}
      DIST_US_B8: {value: 6, doc: Each element twice.}
      DIST_US_B16: {value: 7, doc: "As `DIST_US_B8`, for 16 bits."}
      DIST_DS_B8: {value: 8, doc: The even elements of 512 bytes.}
      DIST_DS_B16: {value: 9, doc: "As `DIST_DS_B8`, for 16 bits."}
      DIST_DINTLV_B8: {value: 11, doc: "The even elements to one register, and the odd to another."}
      DIST_DINTLV_B16: {value: 12, doc: "As `DIST_DINTLV_B8`, for 16 bits."}
      DIST_DINTLV_B32: {value: 19, doc: "As `DIST_DINTLV_B8`, for 32 bits."}
      DIST_UNPACK_B8: {value: 13, doc: "Each element, widened with zeros to twice its size."}
      DIST_UNPACK_B16: {value: 14, doc: "As `DIST_UNPACK_B8`, for 16 bits."}
      DIST_UNPACK_B32: {value: 18, doc: "As `DIST_UNPACK_B8`, for 32 bits."}
      DIST_UNPACK4_B8: {value: 20, doc: "Each byte, widened with zeros to four."}
      DIST_BLK: {value: 15, doc: "One block, to each of the eight."}
      DIST_E2B_B16: {value: 16, doc: "Eight elements, each of which fills a block."}
      DIST_E2B_B32: {value: 17, doc: "As `DIST_E2B_B16`, for 32 bits."}
  MaskDist:
    description: How the bits of a mask lie in UB.
    members:
      DIST_NORM: {value: 0, doc: "As they are, in 32 bytes."}
      DIST_US: {value: 1, doc: A load takes each bit of 16 bytes twice.}
      DIST_DS: {value: 2, doc: A load takes the even bits of 64 bytes.}
      DIST_PACK: {value: 1, doc: "A store keeps the even bits, in 16 bytes."}

params:
  srcAddr: {type: UBAddress<T>, python: address, access: read, doc: Where to load from.}
  movingSrc:
    name: srcAddr
    type: UBAddress<T>
    python: address
    access: read
    updated: true
    doc: Where to load from.
  loadedMask: {name: mask, python: dst, type: MaskReg, mutated: true, doc: The mask to fill.}
  dist: {type: LoadDist, default: DIST_NORM, doc: How the bytes are spread.}
  pairDist: {name: dist, type: LoadDist, doc: The width of the elements that take turns.}
  ureg: {type: UnalignRegForLoad, mutated: true, doc: The state of this run of loads.}
  areg: {type: AddrReg, reference: true, python: offset, doc: How far after the address the load starts.}
  baseAddr: {type: UBAddress<T>, python: address, access: read, doc: A multiple of 32 bytes.}

forms:
  load:
    footprints: {srcAddr: claimed()}
    dtypes:
      950: [b8|b16|b32|b64]

functions:
  LoadAlign:
    description: >-
      Loads one register, two, or a mask. The address is a multiple of 32 bytes, or of the bytes
      that are read if those are fewer.
    form: load
    model: reg::load
    overloads:
      plain:
        template: [T, dist]
        args: [dstReg, srcAddr]
        requires:
          dist not in ("DIST_DINTLV_B8", "DIST_DINTLV_B16", "DIST_DINTLV_B32"): >-
            A `DIST_DINTLV` mode needs two registers.
      offset: {like: plain, args: [dstReg, srcAddr, offset]}
      moving:
        like: plain
        template: [T, postMode, dist]
        args: [dstReg, movingSrc, postUpdateStride]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
      pair:
        template: [T, pairDist]
        args: [dstReg0, dstReg1, srcAddr]
        requires:
          dist in ("DIST_DINTLV_B8", "DIST_DINTLV_B16", "DIST_DINTLV_B32"): >-
            Every mode but `DIST_DINTLV` needs one register.
      pair_offset: {like: pair, args: [dstReg0, dstReg1, srcAddr, offset]}
      pair_moving:
        like: pair
        template: [T, postMode, pairDist]
        args: [dstReg0, dstReg1, movingSrc, postUpdateStride]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
      blocks:
        doc: Eight blocks. One of which the mask has no element is not read, and becomes zero.
        template: [T, dataMode]
        args: [dstReg, srcAddr, dataBlockStride, mask]
        model: reg::load_blocks
        dtypes:
          950: [b8|b16|b32]
      blocks_moving:
        like: blocks
        template: [T, dataMode, postMode]
        args: [dstReg, movingSrc, dataBlockStride, repeatStride, mask]
      mask:
        template: [T, maskDist]
        args: [loadedMask, srcAddr]
      mask_offset: {like: mask, args: [loadedMask, srcAddr, offset]}
      mask_moving:
        template: [T, postMode, maskDist]
        args: [loadedMask, movingSrc, maskStep]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
  Load:
    description: Loads a register from any address.
    form: load
    template: [T]
    args: [dstReg, srcAddr]
    model: reg::load_anywhere
  LoadUnAlignPre:
    description: Starts a run of loads from an address that need not be a multiple of 32 bytes.
    form: load
    template: [T]
    model: reg::start_loads
    overloads:
      plain: {args: [ureg, srcAddr]}
      offset: {args: [ureg, srcAddr, areg]}
  LoadUnAlign:
    description: Loads a register from where `load_un_align_pre`, or the load before, has left off.
    form: load
    template: [T]
    model: reg::load_next
    overloads:
      plain: {args: [dstReg, ureg, srcAddr]}
      moving:
        params:
          postMode: {default: POST_MODE_UPDATE}
          postUpdateStride: {type: uint32}
        template: [T, postMode]
        args: [dstReg, ureg, movingSrc, postUpdateStride]
        requires:
          postMode == "POST_MODE_UPDATE": This form always moves the address on.
      offset:
        params:
          srcAddr: {reference: true}
          inc: {type: uint32, python_default: 0, doc: Unused.}
        args: [dstReg, ureg, srcAddr, areg, inc]
  Gather:
    description: >-
      Takes each element from its own place, in UB or in another register. A byte of UB is widened
      with zeros. An index into a register wraps round.
    model: reg::gather
    overloads:
      memory:
        params:
          baseAddr: {type: UBAddress<V>}
        template: [T, V, U]
        args: [dstReg, baseAddr, index, mask]
        footprints: {baseAddr: claimed()}
        dtypes:
          950:
            - int16 int8|int16 uint16
            - uint16 uint8|uint16 uint16
            - float16 float16 uint16
            - bfloat16 bfloat16 uint16
            - int32 int32 uint32
            - uint32 uint32 uint32
            - float32 float32 uint32
            - int64 int64 uint32|uint64
            - uint64 uint64 uint32|uint64
      register:
        params:
          index: {name: indexReg, python: index, doc: The places in `src`.}
        template: [T, U]
        args: [dstReg, srcReg, index]
        dtypes:
          950: [b8 uint8, b16 uint16, b32 uint32]
  GatherB:
    description: Takes each of a register's eight blocks from its own place in UB.
    params:
      index: {type: RegTensor<uint32>, doc: "In its first eight elements, multiples of 32 bytes."}
      mask: {doc: "As a mask of 32-bit elements, of which the first eight stand for the blocks."}
    template: [T]
    args: [dstReg, baseAddr, index, mask]
    footprints: {baseAddr: claimed()}
    model: reg::gather_blocks
    dtypes:
      950: [b8|b16|b32|b64]
