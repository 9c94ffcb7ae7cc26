version: 1
title: Control registers
description: The state of a core that outlasts a call, apart from the vector mask.
header: basic_api/kernel_operator_common_intf.h

enums:
  AtomicDtype:
    description: The type in which the scalar unit's atomic stores combine.
    members:
      ATOMIC_NONE: {value: 0, doc: They are not atomic.}
      ATOMIC_F32: {value: 1, doc: As float32.}
      ATOMIC_F16: {value: 2, doc: As float16.}
      ATOMIC_S16: {value: 3, doc: As int16.}
      ATOMIC_S32: {value: 4, doc: As int32.}
      ATOMIC_S8: {value: 5, doc: As int8.}
      ATOMIC_BF16: {value: 6, doc: As bfloat16.}
  AtomicOp:
    description: How the scalar unit's atomic stores combine.
    members: {ATOMIC_SUM: 0}
  SpecialPurposeReg:
    description: A special register of the 950.
    members:
      AR: {value: 0, doc: The bytes that the register API's `Squeeze` has kept.}
  OverrideStrategy:
    description: Who decides whether a result saturates.
    members:
      USE_API: {value: 0, doc: Each call of the register API.}
      USE_GLOBAL: {value: 1, doc: The control register.}

params:
  startBit: {type: int8, range: [0, 63], doc: The lowest bit of the field.}
  endBit: {type: int8, range: [0, 63], doc: The highest bit of the field.}
  spr: {type: SpecialPurposeReg, doc: Which special register.}
  index: {type: uint32, range: [0, 1], doc: "The communication domain: 0 or 1."}
  FORCE: {type: bool, python: force, default: false, doc: Whether it also holds in an offline build.}

structs:
  CheckLocalMemoryIAParam:
    header: basic_api/kernel_struct_mm.h
    description: A range of UB, and the accesses to it that are to stop the kernel.
    fields:
      enableBit:
        type: uint8
        default: 0
        range: [0, 3]
        doc: Which of four registers holds the watch.
      startAddr:
        type: uint32
        default: 0
        range: [0, 65535]
        doc: The block before the range's first.
      endAddr: {type: uint32, default: 0, range: [0, 65535], doc: The range's last block.}
      isScalarRead: {type: bool, default: false, doc: Reads by the scalar unit.}
      isScalarWrite: {type: bool, default: false, doc: Writes by the scalar unit.}
      isVectorRead: {type: bool, default: false, doc: Reads by the vector unit.}
      isVectorWrite: {type: bool, default: false, doc: Writes by the vector unit.}
      isMteRead: {type: bool, default: false, doc: Copies out of it.}
      isMteWrite: {type: bool, default: false, doc: Copies into it.}
      isEnable: {type: bool, default: false, doc: Whether the register is on.}
      reserved: {type: uint32, default: 0, doc: Reserved.}
    constructors:
      of_fields:
        args:
          [enableBit, startAddr, endAddr, isScalarRead, isScalarWrite, isVectorRead, isVectorWrite,
           isMteRead, isMteWrite, isEnable]

functions:
  InitSocState:
    description: >-
      Undoes the modes that an earlier kernel may have left: atomic copies, count mode, the mask and
      the cube's padding. A `TPipe` does this when it is made.
    pipe: S
    model: control::reset_core
  InitOutput:
    description: Fills global memory with one value, by way of the UB that no buffer has taken.
    pipe: MTE3
    params:
      globalDst: {name: gmWorkspaceAddr, python: dst, doc: The tensor to fill.}
      size: {type: uint32, doc: How many elements to fill.}
      value: {type: T, default: 0, doc: What each element becomes.}
    template: [T]
    args: [globalDst, size, value]
    dtypes:
      a2 950: [lane_integers, floats]
    footprints:
      gmWorkspaceAddr: elements(size)
    model: copy::fill_global
  SetCtrlSpr:
    description: Writes a field of the control register.
    constraints:
      - If bit 48 is clear, float16 and bfloat16 results saturate.
      - >-
        The 950 also has the type (6 to 8) and the operation (9 and 10) of atomic copies, the
        saturation of integer arithmetic (53), its absence from conversions (59), and 45, 50 and 60.
    pipe: S
    params:
      value: {type: int64, doc: What the field is to hold.}
    template: [startBit, endBit]
    chips: [a2, 950]
    overloads:
      field: {args: [value], python: [startBit, endBit, value]}
    requires:
      chip != "a2" or startBit == endBit == 48: A2 has only bit 48.
      ? >-
        chip != "950" or 6 <= startBit <= endBit <= 10
        or startBit == endBit in (45, 48, 50, 53, 59, 60)
      : The 950 has bits 6 to 10, and the single bits 45, 48, 50, 53, 59 and 60.
    model: control::set_field
  GetCtrlSpr:
    description: Reads a field of the control register.
    pipe: S
    effect: reads
    template: [startBit, endBit]
    chips: [a2, 950]
    returns: {type: int64, doc: What the field holds.}
    requires:
      chip != "a2" or startBit == endBit == 48: A2 has only bit 48.
      startBit <= endBit: A field starts at its lowest bit.
    model: control::get_field
  ResetCtrlSpr:
    description: "Gives a field of the control register its default: 1 for bit 60, and otherwise 0."
    pipe: S
    template: [startBit, endBit]
    chips: [950]
    requires:
      ? >-
        chip != "950" or 6 <= startBit <= endBit <= 10
        or startBit == endBit in (45, 48, 50, 53, 59, 60)
      : The 950 has bits 6 to 10, and the single bits 45, 48, 50, 53, 59 and 60.
    model: control::reset_field
  SetSaturationStrategy:
    description: Chooses who decides whether a result saturates.
    pipe: S
    params:
      strategy:
        type: OverrideStrategy
        doc: Each call of the register API, or the control register.
    template: [strategy]
    chips: [950]
  SetScalarCacheMode:
    description: Chooses how the L2 cache treats the scalar unit's accesses to global memory.
    pipe: S
    params:
      rwMode: {type: CacheRwMode, doc: "Whether it is for reads, writes or both."}
      cacheMode: {type: CacheMode, doc: How the L2 cache treats them.}
    template: [rwMode, cacheMode]
    chips: [950]
  GetSpr:
    header: basic_api/kernel_operator_sys_var_intf.h
    description: Reads a special register.
    effect: reads
    template: [spr]
    chips: [950]
    returns: {type: int64, doc: What it holds.}
    model: reg::read_special
  ClearSpr:
    model: reg::clear_special
    header: basic_api/kernel_operator_sys_var_intf.h
    description: Sets a special register to zero, as before a new run of `asc.reg.squeeze`.
    template: [spr]
    chips: [950]
  SetStoreAtomicConfig:
    description: Sets the mode of the scalar unit's atomic stores. It has no say in copies.
    pipe: S
    params:
      type: {type: AtomicDtype, python: atomic_type, doc: How the bits are read.}
      op: {type: AtomicOp, python: atomic_op, doc: How a store combines.}
    template: [type, op]
    chips: [a2, 950]
    model: control::set_store_mode
  GetStoreAtomicConfig:
    description: Tells the mode of the scalar unit's atomic stores.
    pipe: S
    params:
      atomicType: {type: uint16, reference: true, doc: The value of an `AtomicDtype`.}
      atomicOp: {type: uint16, reference: true, doc: The value of an `AtomicOp`.}
    args: [atomicType, atomicOp]
    chips: [a2, 950]
    model: control::get_store_mode
  CheckLocalMemoryIA:
    description: Sets or clears a watch on a range of UB. An access that it names stops the kernel.
    constraints:
      - Clear each watch before the kernel ends.
    pipe: S
    params:
      checkParams:
        type: CheckLocalMemoryIAParam
        doc: The range, the accesses, and whether the watch is on.
    args: [checkParams]
    chips: [310p, a2]
    model: control::watch
  SetHcclContext:
    header: basic_api/kernel_common.h
    description: Sets the address of a communication domain's messages.
    params:
      context: {type: GlobalAddress<uint8>, doc: Where the domain's messages lie.}
    template: [index]
    chips: [310p, a2]
    overloads:
      domain: {args: [context], python: [index, context]}
    model: control::set_context
  GetHcclContext:
    header: basic_api/kernel_common.h
    description: The address of a communication domain's messages.
    effect: reads
    template: [index]
    chips: [310p, a2]
    returns: {type: GlobalAddress<uint8>}
    model: control::get_context
  SetNextTaskStart:
    description: >-
      In a fused SuperKernel on the 950, lets the next kernel start beside what is left of this one.
      In a kernel that is launched alone, as all are on the model, it orders nothing.
    constraints:
      - Each core calls it once.
    params:
      AIV_PIPE: {type: pipe_t, python: aiv_pipe, default: PIPE_MTE3, doc: A vector core's pipe.}
      AIC_PIPE: {type: pipe_t, python: aic_pipe, default: PIPE_FIX, doc: A cube core's pipe.}
    template: [AIV_PIPE, AIC_PIPE, FORCE]
    model: control::release_next_task(AIV_PIPE, AIC_PIPE)
  WaitPreTaskEnd:
    description: >-
      In a fused SuperKernel on the 950, waits for the kernel before this one. In a kernel that is
      launched alone, that has already ended.
    constraints:
      - Each core calls it once.
    template: [FORCE]
    model: control::await_last_task()

handwritten:
  GetSaturationStrategy:
    description: Tells who decides whether a result saturates.
    declared: ["OverrideStrategy GetSaturationStrategy()"]
    python: asc.get_ctrl_spr(60, 60)
    chips: [950]
  SetNextTaskStart:
    description: On the 310P, which has no Fixpipe, the cube's pipe is MTE3 unless it is given.
    declared:
      - >-
        template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_MTE3, bool FORCE = false>
        void SetNextTaskStart()
    python: asc.set_next_task_start(aic_pipe=asc.PipeID.PIPE_MTE3)
    chips: [310p]
    model: api.h
  GetScalarCacheMode:
    description: Tells how the L2 cache treats the scalar unit's reads, or its writes.
    declared: ["template <CacheRwMode rwMode> CacheMode GetScalarCacheMode()"]
    chips: [950]
