version: 1
title: Host programs for CPU debugging
description: >-
  The calls with which a C++ host program runs a kernel as a function. On the model they launch it
  on the default chip, under the checker, and a fault ends the process with the status 1.
header: tikicpulib.h
example: basic_tiling

handwritten:
  GmAlloc:
    description: Allocates global memory, which the host can read and write too.
    declared: ["void* GmAlloc(size_t size)"]
    model: tikicpulib.h
  GmFree:
    description: Frees what `GmAlloc` gave.
    declared: ["void GmFree(void* ptr)"]
    model: tikicpulib.h
  SetKernelMode:
    description: >-
      Chooses the cores of the launches that follow: `AIV_MODE`, `AIC_MODE`, or the default,
      `MIX_MODE`, with one cube and two vector cores to a block.
    declared: ["void SetKernelMode(KernelMode mode)"]
    model: tikicpulib.h
  ICPU_RUN_KF:
    description: Runs a kernel on a number of blocks, and waits for it.
    python: kernel[blocks](...)
    declared: ["ICPU_RUN_KF(kernel, blocks, arguments...)"]
    model: tikicpulib.h
  ICPU_SET_TILING_KEY:
    description: Sets the tiling key of the launches that follow.
    declared: ["ICPU_SET_TILING_KEY(key)"]
    model: tikicpulib.h
