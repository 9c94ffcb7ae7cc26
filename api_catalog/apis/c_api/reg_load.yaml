version: 1
title: Loading registers
description: >-
  From UB into a register or a mask. With `align` in the name, the address is a multiple of 32 bytes. With
  `postupdate`, it moves on afterwards, and Python returns the new one.
header: c_api/reg_compute/reg_load.h
example: c_api_reg_arithmetic

params:
  address: {name: src, type: UBAddress<T>, access: read, doc: Where to load from.}
  moving: {name: src, type: UBAddress<T>, access: read, updated: true, doc: Where to load from.}
  words: {name: src, type: UBAddress<uint32>, access: read, doc: Where the mask's bits are.}
  moving_words:
    name: src
    type: UBAddress<uint32>
    access: read
    updated: true
    doc: Where the mask's bits are.
  offset: {type: int32, doc: How many elements after the address the load starts.}
  step: {name: offset, type: int32, doc: "How far the address moves on: in elements, or for a mask in bytes."}
  offset_reg: {name: offset, type: AddrReg, doc: How far after the address the load starts.}
  block_stride: {type: uint16, doc: "From block to block in UB, in blocks."}
  repeat_stride: {type: uint16, doc: "How many blocks after the address it starts, or the address moves on."}
  cursor: {name: src0, type: UnalignRegForLoad, mutated: true, doc: The state of this run of loads.}

enums:
  MEM_TYPE:
    description: >-
      Earlier accesses to UB, and the later ones that wait for them. `VST` and `VLD` are the stores and
      loads of registers, `ST` and `LD` those of scalars, and `V` and `S` all of either kind.
    python: MemBar
    scoped: false
    members: {VV_ALL: 0, VST_VLD: 1, VLD_VST: 2, VST_VST: 3, VS_ALL: 4, VST_LD: 5, VLD_ST: 6, VST_ST: 7,
              SV_ALL: 8, ST_VLD: 9, LD_VST: 10, ST_VST: 11, SS_ALL: 12, ST_LD: 13, LD_ST: 14, ST_ST: 15}

variants:
  spread:
    _brc: {dist: DIST_BRC_B8, dtypes: upto32, words: "one element, and fills the register with it"}
    _brc_elem: {dist: DIST_BRC_B8, dtypes: upto32, words: "one element, and fills the register with it"}
    _brc_datablock: {dist: DIST_BLK, dtypes: upto32, words: "one block, and fills the register with it"}
    _brc_elem2datablock: {dist: DIST_E2B_B16, dtypes: b16|b32|floats, words: "eight elements, and fills a block with each"}
    _unpack: {dist: DIST_UNPACK_B8, dtypes: upto32, words: "128 bytes, and widens each element with zeros to twice its size"}
    _unpack4: {dist: DIST_UNPACK4_B8, dtypes: upto8, words: "64 bytes, and widens each with zeros to four"}
  sampling:
    upsample: {dist: DIST_US, text: "128 bytes, and takes each element twice"}
    downsample: {dist: DIST_DS, text: "512 bytes, and keeps the even elements"}

forms:
  aligned_load:
    like: on_registers
    template: [T]
    claims: true
    overloads:
      plain: {args: [dst, address]}
      offset: {args: [dst, address, offset]}
      offset_reg: {args: [dst, address, offset_reg], model: null}
  aligned_load_or_mask:
    like: aligned_load
    overloads:
      mask: {template: [], args: [mask_dst, words], dtypes: {}}
      mask_offset: {like: mask, args: [mask_dst, words, offset]}
      mask_offset_reg: {like: mask, args: [mask_dst, words, offset_reg], model: null}
  moving_load:
    like: on_registers
    template: [T]
    claims: true
    overloads:
      plain: {args: [dst, moving, step]}

functions:
  asc_load:
    description: Loads a register from any address.
    form: on_registers
    template: [T]
    args: [dst, address]
    claims: true
    model: reg::load_anywhere
    dtypes:
      950: [upto32, int64]
  asc_loadalign:
    description: Loads a register or a mask as it lies, or eight blocks that lie apart.
    form: aligned_load_or_mask
    dtypes:
      950: [upto32, b64]
    overloads:
      plain:
        model: c_api::load(dst, src, 0, LoadDist::DIST_NORM, T)
      offset:
        model: c_api::load(dst, src, offset, LoadDist::DIST_NORM, T)
      mask:
        model: reg::load(dst, src, MaskDist::DIST_NORM)
      mask_offset:
        model: null
      blocks:
        args: [dst, address, block_stride, repeat_stride, mask]
        model: >-
          reg::load_blocks(dst, src, block_stride, repeat_stride, mask, DataCopyMode::DATA_BLOCK_COPY,
          PostLiteral::POST_MODE_NORMAL, T)
        dtypes:
          950: [upto32, int64]
  asc_loadalign_postupdate:
    description: >-
      Loads a register or a mask as it lies, or eight blocks that lie apart. Then the address moves
      on.
    form: moving_load
    dtypes:
      950: [upto32, b64]
    overloads:
      plain:
        model: reg::load(dst, src, offset, PostLiteral::POST_MODE_UPDATE, LoadDist::DIST_NORM, T)
      blocks:
        args: [dst, moving, block_stride, repeat_stride, mask]
        model: >-
          reg::load_blocks(dst, src, block_stride, repeat_stride, mask, DataCopyMode::DATA_BLOCK_COPY,
          PostLiteral::POST_MODE_UPDATE, T)
        dtypes:
          950: [upto32, int64]
      mask:
        declared_in: npu_arch_3510/vector_datamove_impl.h
        template: []
        args: [mask_dst, moving_words, step]
        model: reg::load(dst, src, offset, PostLiteral::POST_MODE_UPDATE, MaskDist::DIST_NORM)
        dtypes: {}
  asc_loadalign$(spread):
    description: Loads $(spread.words).
    form: aligned_load
    dtypes:
      950: [$(spread.dtypes)]
    overloads:
      plain:
        model: c_api::load(dst, src, 0, LoadDist::$(spread.dist), T)
      offset:
        model: c_api::load(dst, src, offset, LoadDist::$(spread.dist), T)
  asc_loadalign$(spread)_postupdate:
    description: Loads $(spread.words). Then the address moves on.
    form: moving_load
    model: c_api::load_and_move(dst, src, offset, LoadDist::$(spread.dist), T)
    dtypes:
      950: [$(spread.dtypes)]
  asc_loadalign_$(old):
    variants:
      old:
        brc_v2: {dist: DIST_BLK, dtypes: upto32, now: brc_datablock}
        brc_v3: {dist: DIST_E2B_B16, dtypes: b16|b32|floats, now: brc_elem2datablock}
        unpack_v2: {dist: DIST_UNPACK4_B8, dtypes: upto8, now: unpack4}
    description: The old name of `loadalign_$(old.now)`, which CANN has deprecated.
    form: aligned_load
    dtypes:
      950: [$(old.dtypes)]
    overloads:
      plain:
        model: c_api::load(dst, src, 0, LoadDist::$(old.dist), T)
      offset:
        model: c_api::load(dst, src, offset, LoadDist::$(old.dist), T)
  asc_loadalign_$(old_moving):
    variants:
      old_moving:
        brc_postupdate_v2: {dist: DIST_BLK, dtypes: upto32, now: brc_datablock}
        brc_postupdate_v3: {dist: DIST_E2B_B16, dtypes: b16|b32|floats, now: brc_elem2datablock}
        unpack_postupdate_v2: {dist: DIST_UNPACK4_B8, dtypes: upto8, now: unpack4}
    description: The old name of `loadalign_$(old_moving.now)_postupdate`, which CANN has deprecated.
    form: moving_load
    model: c_api::load_and_move(dst, src, offset, LoadDist::$(old_moving.dist), T)
    dtypes:
      950: [$(old_moving.dtypes)]
  asc_loadalign_$(sampling):
    description: Loads $(sampling.text). For a mask it does the same with bits.
    form: aligned_load_or_mask
    dtypes:
      950: [upto8, b16, halves]
    overloads:
      plain:
        model: c_api::load(dst, src, 0, LoadDist::$(sampling.dist)_B8, T)
      offset:
        model: c_api::load(dst, src, offset, LoadDist::$(sampling.dist)_B8, T)
      mask:
        model: reg::load(dst, src, MaskDist::$(sampling.dist))
      mask_offset:
        model: null
  asc_loadalign_$(sampling)_postupdate:
    description: >-
      Loads $(sampling.text). For a mask it does the same with bits. Then the address moves on.
    form: moving_load
    model: c_api::load_and_move(dst, src, offset, LoadDist::$(sampling.dist)_B8, T)
    dtypes:
      950: [upto8, b16, halves]
    overloads:
      mask:
        template: []
        args: [mask_dst, moving_words, step]
        model: reg::load(dst, src, offset, PostLiteral::POST_MODE_UPDATE, MaskDist::$(sampling.dist))
        dtypes: {}
  asc_loadalign_deintlv:
    description: Loads 512 bytes, the even elements to one register and the odd ones to another.
    form: aligned_load
    dtypes:
      950: [upto32]
    overloads:
      plain: {args: [dst0, dst1, address], model: "c_api::load_pair(dst0, dst1, src, 0, T)"}
      offset: {args: [dst0, dst1, address, offset], model: c_api::load_pair}
      offset_reg: {args: [dst0, dst1, address, offset_reg]}
  asc_loadalign_deintlv_postupdate:
    description: >-
      Loads 512 bytes, the even elements to one register and the odd ones to another. Then the
      address moves on.
    form: moving_load
    model: c_api::load_pair_and_move
    dtypes:
      950: [upto32]
    overloads:
      plain: {args: [dst0, dst1, moving, step]}

  asc_loadunalign_pre:
    description: Starts a run of loads from an address that need not be a multiple of 32 bytes.
    form: on_registers
    template: [T]
    params:
      cursor: {name: dst}
    dtypes:
      950: [upto32, int64]
    overloads:
      plain: {args: [cursor, address]}
      offset_reg: {args: [cursor, address, offset_reg]}
  asc_loadunalign:
    description: Loads a register in a run that `loadunalign_pre` has started.
    form: on_registers
    template: [T]
    params:
      address: {name: src1}
    args: [dst, cursor, address]
    dtypes:
      950: [upto32, int64]
  asc_loadunalign_postupdate:
    description: Loads a register in a run that `loadunalign_pre` has started, and moves the address or the offset on.
    form: on_registers
    template: [T]
    params:
      address: {name: src1}
      moving: {name: src1}
      count: {doc: How many elements the address moves on.}
      offset_reg: {mutated: true}
      inc: {type: uint32, doc: What is added to the offset afterwards. CANN advises 0.}
    dtypes:
      950: [upto32, int64]
    overloads:
      plain: {args: [dst, cursor, moving, count]}
      offset_reg: {args: [dst, cursor, address, offset_reg, inc]}

  asc_gather:
    description: >-
      Takes each element from its own place, in UB or in another register. A byte of UB is widened with
      zeros. An index into a register wraps round.
    form: on_registers
    claims: true
    model: reg::gather
    overloads:
      from_ub:
        params:
          address: {type: UBAddress<V>}
        template: [T, V, U]
        args: [dst, address, index, mask]
        model: reg::gather(dst, src, index, mask, T, U)
        model_lacks: [all_float8s]
        dtypes:
          950:
            - int16 int8|int16 uint16
            - uint16 uint8|uint16 uint16
            - float16 float16 uint16
            - bfloat16 bfloat16 uint16
            - float8_e4m3fn float8_e4m3fn uint16
            - float8_e5m2 float8_e5m2 uint16
            - float8_e8m0fnu float8_e8m0fnu uint16
            - hifloat8 hifloat8 uint16
      words_from_ub:
        template: [T, U]
        args: [dst, address, index, mask]
        dtypes:
          950: [b32|float32 uint32]
      by_wider_indices:
        like: words_from_ub
        model: null
        dtypes:
          950: [b16|halves uint32]
      from_register:
        template: [T, U]
        args: [dst, src, index]
        dtypes:
          950: [b8|all_float8s uint8, b16|halves uint16, b32 uint32]
  asc_gather_datablock:
    description: Takes each of a register's eight blocks from its own place in UB.
    form: on_registers
    template: [T]
    params:
      index: {type: RegTensor<uint32>, doc: "Each block's distance from the address: a multiple of 32 bytes."}
    dtypes:
      950: [upto32, b64]
    overloads:
      reg: {args: [dst, address, index]}
      reg_masked: {args: [dst, address, index, mask], claims: true, model: reg::gather_blocks}

  asc_$(maker)_$(width):
    variants:
      maker:
        update_addr_reg: ""
        create_iter_reg: " It is the old name of `update_addr_reg`, which CANN has deprecated."
    description: >-
      Gives an offset of $(width.bits)-bit elements that follows the counters of up to four loops. Call it
      in the innermost.$(maker.text)
    header: c_api/reg_compute/reg_vector.h
    form: on_registers
    params:
      offset: {type: uint32, doc: The elements for each turn of the loop.}
      offset0: {type: uint32, doc: The elements for each turn of the innermost loop.}
      offset1: {type: uint32, doc: The elements for each turn of the loop round that.}
      offset2: {type: uint32, doc: The elements for each turn of the third loop.}
      offset3: {type: uint32, doc: The elements for each turn of the fourth loop.}
    returns: {type: AddrReg}
    overloads:
      one: {args: [offset]}
      two: {args: [offset0, offset1]}
      three: {args: [offset0, offset1, offset2]}
      four: {args: [offset0, offset1, offset2, offset3]}
  asc_mem_bar:
    description: >-
      Makes later accesses to UB of one kind wait for the earlier ones of another, within a vector
      function. Two accesses that use the same register are in order without it.
    header: c_api/reg_compute/reg_vector.h
    form: on_registers
    params:
      mem_type: {type: MEM_TYPE, doc: "The earlier accesses, and those that wait for them."}
    args: [mem_type]
    model: c_api::order_accesses
