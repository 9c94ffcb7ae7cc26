version: 1
title: Atomics
description: >-
  Each changes one element of GM or UB at once, and returns what it held. Integers of 64 bits must
  be in GM. For `float16` and `bfloat16` the chip's returned value is not to be used.
header: simt_api/device_atomic_functions.h

params:
  address: {type: AnyAddress<T>, access: update, doc: The element's address.}
  val: {type: T, python: value, doc: The value to combine with the element.}
  compare: {type: T, doc: What the element must hold.}

forms:
  atomic:
    template: [T]
    args: [address, val]
    effect: writes
    returns: {type: T, doc: What the element held.}
    model_lacks: [pairs]

functions:
  asc_atomic_$(change):
    variants:
      change:
        add: {formula: old + value, kind: Add, types: words|longs|float32|halves|pairs}
        sub: {formula: old - value, kind: Sub, types: words|longs|float32|pairs}
        exch: {formula: value, kind: Exch, types: words|longs|float32|pairs}
        max: {formula: "max(old, value)", kind: Max, types: words|longs|float32|halves|pairs}
        min: {formula: "min(old, value)", kind: Min, types: words|longs|float32|halves|pairs}
        inc: {formula: 0 if old >= value else old + 1, kind: Inc, types: uint32|uint64}
        dec: {formula: value if old == 0 or old > value else old - 1, kind: Dec, types: uint32|uint64}
        and: {formula: old & value, kind: And, types: words|longs}
        or: {formula: old | value, kind: Or, types: words|longs}
        xor: {formula: old ^ value, kind: Xor, types: words|longs}
    description: Atomically replaces an element `old` with `$(change.formula)`.
    form: atomic
    dtypes:
      950: [$(change.types)]
    computes: asc_model::simt::atomic(site, asc_model::simt::Change::$(change.kind), address, val)
  asc_atomic_cas:
    description: Atomically replaces an element with `value`, if it has the bits of `compare`.
    form: atomic
    args: [address, compare, val]
    dtypes:
      950: [words|longs|float32|pairs]
    computes: asc_model::simt::atomic(site, asc_model::simt::Change::Cas, address, val, compare)
