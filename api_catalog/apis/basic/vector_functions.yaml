version: 1
title: Vector functions
description: Starting the functions that run on the 950's vector unit.
header: basic_api/kernel_common.h

handwritten:
  asc_vf_call:
    description: >-
      Starts a `__simd_vf__` function on the pipe V, with numbers and pointers into UB. A cube core
      skips the call.
    python: asc.vf_call(function, ...)
    chips: [950]
    declared: ["template <auto funcPtr, typename... Args> void asc_vf_call(Args&&... args)"]
    model: vector_functions.h
