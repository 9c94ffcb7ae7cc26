version: 1
title: Atomic copies
description: >-
  Makes the copies to global memory that follow combine with what is there, so that several cores
  can write one place.
header: basic_api/kernel_operator_set_atomic_intf.h

forms:
  atomic_mode:
    pipe: S
    template: [T]
    params:
      T: {doc: The type in which the values are combined.}
    dtypes:
      a2 950: [int8, int16, int32, floats]

functions:
  SetAtomicAdd:
    description: Later copies to global memory add to what is there.
    model: atomic::add
    form: atomic_mode
    dtypes:
      310p: [int16, float16, float32]
  SetAtomic$(extreme):
    variants:
      extreme:
        Max: {model: max, word: greater}
        Min: {model: min, word: lesser}
    description: Later copies to global memory keep the $(extreme.word) of each new and old element.
    model: atomic::$(extreme.model)
    form: atomic_mode
  SetAtomicType:
    description: Changes the type in which atomic copies combine, and keeps the operation.
    model: atomic::set_type
    form: atomic_mode
    dtypes:
      310p: [int16, float16, float32]
  DisableDmaAtomic:
    description: Later copies to global memory overwrite again. Call it before the kernel ends.
    model: atomic::disable
    aliases: [SetAtomicNone]
    pipe: S
