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
      fmt: {type: string, python: desc, doc: "The text, with a conversion for each value."}
      args: {type: any..., python: params, doc: One value for each conversion.}
    args: [fmt, args]
    declared: template <class... Args> void printf(__gm__ const char* fmt, Args&&... args)
  Trap:
    description: Stops the kernel with an error.
    model: debug::trap
    header: basic_api/kernel_operator_sys_var_intf.h
    pipe: S

handwritten:
  ascendc_assert:
    description: Stops the kernel with a message, unless a condition holds.
    python: assert condition, message
    declared: ["ascendc_assert(condition, format, values...)"]
    model: hooks.h
  assert:
    description: The same as `ascendc_assert`, unless `NDEBUG` is defined.
    python: assert condition, message
    declared: ["assert(condition, format, values...)"]
    model: assertions.h
  ASSERT:
    description: Stops the kernel unless a condition holds. A build for an NPU drops it.
    declared: ["ASSERT(condition)"]
    model: assertions.h
  ASCENDC_ASSERT:
    description: >-
      Runs a statement, such as a `KERNEL_LOG`, and stops the kernel, unless a condition holds. A
      build for an NPU drops it.
    declared: ["ASCENDC_ASSERT(condition, { statement; })"]
    model: assertions.h
