version: 1
title: Clocks, marks and traps
description: Times a kernel from within, marks places for the chip's profiler, and stops a kernel.
header: utils/debug/asc_time.h

functions:
  clock:
    description: Reads the core's clock.
    called_from: [aicore, simt]
    returns: {type: uint64, doc: The ticks. On the model they are the host's time.}
    computes: AscendC::GetSystemCycle(site)
  asc_time_stamp:
    description: Prints a number, the clock and the place in the program.
    constraints:
      - On the chip it prints only if the kernel is built with `-DASCENDC_TIME_STAMP_ON`.
    params:
      desc_id: {type: uint32, doc: A number to know the output by. CANN uses those up to 65535.}
    args: [desc_id]
    twin: PrintTimeStamp
    model: chip::print_time_stamp
  asc_prof_$(step):
    variants:
      step: {start: Start, stop: Stop}
    description: Marks where the chip's profiler is to $(step).
    twin: MetricsProf$(step.text)
    model: chip::mark_measured_part
  asc_mark_stamp:
    description: Puts a mark in a pipe's line of the chip's trace.
    chips: [950]
    params:
      pipe: {type: pipe_t, default: PIPE_S, doc: The pipe whose line gets the mark.}
      idx: {type: uint16, range: [0, 4095], doc: A number to know the mark by.}
    overloads:
      variable: {template: [pipe], args: [idx]}
      constant: {template: [pipe, idx], cpp_only: true}
  __trap:
    description: Stops the kernel with an error, from a thread.
    header: utils/debug/asc_assert.h
    chips: [950]
    called_from: [simt]
    twin: Trap
    model: debug::trap
