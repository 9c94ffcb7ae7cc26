version: 1
title: Kinds of core
description: >-
  Tells apart the cube core and the vector cores of a mixed kernel, which all run the same function.
  The 310P's one core is neither.
header: kernel_operator.h

functions:
  ASCEND_IS_AIC:
    description: Whether this is a cube core.
    python: ascend_is_aic
    expression: g_coreType == AscendC::AIC
    effect: none
    returns: {type: bool, doc: True if it is.}
  ASCEND_IS_AIV:
    description: Whether this is a vector core.
    python: ascend_is_aiv
    expression: g_coreType == AscendC::AIV
    effect: none
    returns: {type: bool, doc: True if it is.}

handwritten:
  KERNEL_TASK_TYPE_DEFAULT:
    description: In a kernel's body, it says which cores the kernel starts.
    declared: [KERNEL_TASK_TYPE_DEFAULT(value)]
    python: "@asc.jit(kernel_type=...)"
    model: core_kinds.h
  Async:
    description: Calls a function on one kind of core only. The other kind goes straight on.
    declared: ["template <EngineType engine, auto funPtr, class... Args> void Async(Args... args)"]
    python: "if asc.ascend_is_aiv():"
    chips: [a2, 950]
    model: core_kinds.h
