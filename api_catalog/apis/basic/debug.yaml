version: 1
title: Debugging
description: Output from a running kernel, and stopping one.
header: utils/debug/asc_printf.h

functions:
  printf:
    description: >-
      Prints from the kernel. It knows `%d`, `%i`, `%u`, `%x`, `%f`, `%s` and `%p`. Python's own
      `print` works in a kernel too.
    model: debug::print
    pipe: S
    params:
      fmt: {type: string, python: desc, doc: The format.}
      args: {type: any..., python: params, doc: One value for each conversion.}
    args: [fmt, args]
  Trap:
    description: Stops the kernel with an error.
    model: debug::trap
    header: basic_api/kernel_operator_sys_var_intf.h
    pipe: S
