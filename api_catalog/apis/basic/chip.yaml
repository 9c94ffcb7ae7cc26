version: 1
title: The chip and its clock
description: Tells a running kernel of its chip and of the time, and marks places for a profiler.
header: basic_api/kernel_operator_sys_var_intf.h

functions:
  GetArchVersion:
    description: The version of the core's architecture, in three hexadecimal digits.
    constraints:
      - The model takes the digits from the core's name, such as 0x220 from `dav-c220`.
    params:
      coreVersion: {type: uint32, reference: true, doc: The version.}
      unused: {type: uint32, python: core_version, default: 0, doc: Ignored. Use the result.}
    args: [coreVersion]
    overloads:
      version: {python: [unused]}
    model: chip::version
  GetDataBlockSizeInBytes:
    description: The size of a block, which is the unit of strides and of alignment in UB.
    called_from: [aicore, simd]
    effect: none
    returns: {type: int16, python: int32, range: [32, 32], doc: The bytes.}
    model: chip::block_bytes
  GetVecLen:
    description: The size of a vector register.
    called_from: [aicore, simd]
    effect: none
    chips: [950]
    returns: {type: uint32, python: int32, range: [256, 256], doc: The bytes.}
    model: chip::register_bytes
  GetUBSizeInBytes:
    description: The size of the UB that a kernel may use.
    effect: none
    chips: [950]
    returns: {type: uint32, python: int32, range: [253952, 253952], doc: The bytes.}
    model: chip::ub_bytes
  GetRuntimeUBSize:
    description: The size of the UB that this launch has, less any that SIMT code takes as a cache.
    effect: none
    chips: [950]
    returns: {type: uint32, python: int32, range: [0, 253952], doc: The bytes.}
    model: chip::ub_bytes
  GetSsbufBaseAddr:
    description: The start of the 3 KiB that a block's cores share. It is not in global memory.
    effect: none
    chips: [950]
    returns:
      type: uint64
      cast: true
      doc: The address, as a number. C++ gives a pointer.
    declared: void* GetSsbufBaseAddr()
  GetProgramCounter:
    description: Where in its code the core is.
    constraints:
      - The model runs no device code, and gives the line of the call in the C++ text.
    returns: {type: int64, doc: The address of the instruction.}
    model: chip::program_counter
  GetSystemCycle:
    description: Reads the system's clock, which runs at 50 MHz on A2 and at 1 GHz on the 950.
    constraints:
      - It does not wait for other pipes. Call `pipe_barrier` first to time their work.
      - The model counts the host's time at that rate, which says nothing of the chip's speed.
    chips: [a2, 950]
    returns: {type: int64, doc: The ticks.}
    model: chip::clock
  Nop:
    header: basic_api/kernel_operator_utils_intf.h
    description: Waits for every pipe, and then idles.
    params:
      count: {type: int32, default: 1, doc: "The cycles to idle for. With none, it does not wait."}
    template: [count]
    chips: [950]
    model: chip::idle
  PrintTimeStamp:
    header: kernel_operator.h
    description: Prints a label, the clock and the program counter.
    constraints:
      - A build for the chip prints only if it defines `ASCENDC_TIME_STAMP_ON`. The model always does.
    params:
      descId: {type: uint32, doc: The label. CANN keeps those up to 0xffff for itself.}
    args: [descId]
    chips: [a2, 950]
    model: chip::print_time_stamp
  MarkStamp:
    header: kernel_operator.h
    description: Puts a mark in one pipe's row of the profiler's timeline.
    params:
      pipe: {type: pipe_t, doc: The pipe whose row gets the mark.}
      index: {type: uint16, range: [0, 255], doc: The mark's number.}
    chips: [950]
    overloads:
      variable: {template: [pipe], args: [index]}
      constant:
        template: [pipe, index]
        cpp_only: true
  MetricsProfStart:
    header: basic_api/kernel_prof_trace_intf.h
    description: Starts the part of a kernel that CANN's profiler measures. It changes no result.
    chips: [a2, 950]
    model: chip::mark_measured_part
  MetricsProfStop:
    header: basic_api/kernel_prof_trace_intf.h
    description: Ends the part of a kernel that CANN's profiler measures.
    chips: [a2, 950]
    model: chip::mark_measured_part
