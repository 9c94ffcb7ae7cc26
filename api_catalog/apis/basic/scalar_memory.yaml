version: 1
title: Uncached scalar accesses
description: >-
  Reads, writes and updates one element of global memory, past the scalar unit's cache. Cores may
  share a cache line in this way. Nothing orders these calls with copies: use flags.
header: basic_api/kernel_operator_atomic_intf.h

params:
  address: {type: GlobalAddress<T>, doc: The element's address.}
  value: {type: T, doc: The value to combine with the element.}

forms:
  scalar_atomic:
    pipe: S
    template: [T]
    args: [address, value]
    returns: {type: T, doc: What the element held before.}
    dtypes:
      950: [int32, uint32, int64, uint64, float32]

functions:
  ReadGmByPassDCache:
    header: basic_api/kernel_operator_scalar_intf.h
    description: Reads an element from global memory itself.
    pipe: S
    params:
      address: {name: addr}
    template: [T]
    args: [address]
    returns: {type: T}
    dtypes:
      a2 950: [integers]
    model: uncached::load(addr, T)
  WriteGmByPassDCache:
    header: basic_api/kernel_operator_scalar_intf.h
    description: Writes an element to global memory itself, so that other cores can see it at once.
    pipe: S
    params:
      address: {name: addr}
      value: {doc: What to write.}
    template: [T]
    args: [address, value]
    dtypes:
      a2 950: [integers]
    model: uncached::store
  AtomicAdd:
    description: Adds to an element, in one step that no other core can come between.
    form: scalar_atomic
    model: uncached::add
  AtomicMax:
    description: Raises an element to at least a value, in one step.
    form: scalar_atomic
    model: uncached::max
  AtomicMin:
    description: Lowers an element to at most a value, in one step.
    form: scalar_atomic
    model: uncached::min
  AtomicExch:
    description: Replaces an element, in one step.
    form: scalar_atomic
    dtypes:
      950: [uint32, uint64]
    model: uncached::exchange
  AtomicCas:
    description: Replaces an element if it has a certain value, in one step.
    form: scalar_atomic
    params:
      value1: {type: T, doc: The value that the element must have.}
      value2: {type: T, doc: What replaces it.}
    args: [address, value1, value2]
    dtypes:
      950: [uint32, uint64]
    model: uncached::compare_and_swap
