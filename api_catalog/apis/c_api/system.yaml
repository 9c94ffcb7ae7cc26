version: 1
title: The launch and the chip
description: Which part of a launch a core is, and the registers that tell of the chip.
header: c_api/sys_var/sys_var.h

functions:
  asc_get_block_idx:
    description: Gives the number of this block. All the cores of a mixed block have the same.
    effect: none
    returns: {type: int64, python: int32, range: [0, 65534], doc: "The number, from 0."}
    model: c_api::block_index
  asc_get_block_num:
    description: Gives the number of blocks in the launch.
    effect: none
    returns: {type: int64, python: int32, range: [1, 65535]}
    twin: GetBlockNum
    model: identity::block_count
  asc_get_sub_block_id:
    description: Tells the two vector cores of a mixed block apart.
    effect: none
    returns: {type: int64, python: int32, range: [0, 1], doc: "The core's number, from 0."}
    twin: GetSubBlockIdx
    model: identity::sub_block_index
  asc_get_sub_block_num:
    description: Gives the number of cores of this kind in a block.
    effect: none
    returns: {type: int64, python: int32, range: [1, 2]}
    twin: GetSubBlockNum
    model: identity::sub_block_count
  asc_get_arch_ver:
    description: Gives the version of the core's architecture.
    params:
      core_version: {type: uint32, reference: true, doc: "The version, such as 0x220."}
    args: [core_version]
    twin: GetArchVersion
    model: chip::version
  asc_get_vf_len:
    description: Gives the width of a vector register.
    effect: none
    chips: [950]
    called_from: [aicore, simd]
    returns: {type: int64, python: int32, range: [256, 256], doc: Its bytes.}
    twin: GetVecLen
    model: chip::register_bytes
  asc_get_system_cycle:
    description: Reads the system's clock, which ticks at 50 MHz on A2 and at 1 GHz on the 950.
    returns: {type: int64, doc: The ticks. On the model they are the host's time.}
    twin: GetSystemCycle
    model: chip::clock
  asc_get_program_counter:
    description: Tells where the core is in its program.
    returns: {type: int64, doc: The address. On the model it is the line.}
    twin: GetProgramCounter
    model: chip::program_counter
  asc_get_phy_buf_addr:
    description: Gives the address of a byte of one of the core's own memories, for C++ to cast.
    constraints:
      - A kernel that uses it may declare no array in that memory.
    effect: none
    params:
      offset: {type: uint64, doc: The bytes from the memory's start.}
    args: [offset]
    returns: {type: uint64}
    computes: offset

  asc_get_$(register):
    variants:
      register:
        core_id: {chips: [a2, 950], words: the number of the physical core}
        status: {chips: [a2, 950], words: "the bits that record overflows, underflows and NaNs"}
        phy_stack_base: {chips: [a2, 950], words: the physical address of the stack}
        sys_virtual_base: {chips: [a2, 950], words: the system's virtual base address}
        smmu_tag_version: {chips: [a2, 950], words: the date and version of the memory management unit}
        ffts_base_addr: {chips: [a2], words: the address that `set_ffts_base_addr` was given}
    description: Reads $(register.words).
    pipe: S
    effect: reads
    chips: $(register.chips)
    returns: {type: int64, doc: The register's value.}
  asc_get_$(kept):
    variants:
      kept:
        squeeze_status: how many bytes `squeeze_with_status` has kept
        ar_spr: the same as `get_squeeze_status`, for which CANN has deprecated it
    description: Reads $(kept.text).
    pipe: S
    effect: reads
    chips: [950]
    returns: {type: int64, doc: The register's value.}
    model: reg::read_special(SpecialPurposeReg::AR)
  asc_get_ctrl:
    description: Reads the control register.
    pipe: S
    effect: reads
    returns: {type: int64, doc: The register's value.}
    model: control::get_all
  asc_set_ctrl:
    description: >-
      Writes the control register. Bit 48 lets floats overflow, 53 makes integers saturate, 56 is the
      mask's count mode, and 59 makes conversions to integers wrap.
    constraints:
      - Read the register with `get_ctrl`, and change only those bits.
    pipe: S
    params:
      config: {type: uint64, doc: All of its bits.}
    args: [config]
    model: control::set_all
  asc_set_ffts_base_addr:
    description: Tells the core where the flags between cores are.
    constraints:
      - On the chip it must come before `sync_block_arrive` and `sync_block_wait`. The model needs none.
    pipe: S
    chips: [a2]
    params:
      config: {type: uint64, doc: What the host got from `aclrtGetHardwareSyncAddr`.}
    args: [config]

handwritten:
  ASC_IS_AIC:
    description: Whether this is a cube core, as in `if ASC_IS_AIC { ... }`.
    python: asc.ascend_is_aic()
    declared: ["#define ASC_IS_AIC"]
    model: c_api/names.h
  ASC_IS_AIV:
    description: Whether this is a vector core.
    python: asc.ascend_is_aiv()
    declared: ["#define ASC_IS_AIV"]
    model: c_api/names.h
