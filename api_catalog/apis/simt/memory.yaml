version: 1
title: Memory
description: Loads and stores that choose a cache, and the address spaces of a pure SIMT kernel.
header: simt_api/device_functions.h

params:
  address: {type: GlobalAddress<T>, access: read, doc: The element's address.}
  val: {type: T, python: value, doc: What to store.}
  ptr: {type: AnyAddress<uint8>, doc: A pointer into any memory.}
  rawbits: {type: uint64, doc: The address within its memory.}

variants:
  memory:
    global: GM
    ubuf: UB
    local: a thread's stack

forms:
  element:
    template: [T]
    dtypes:
      950: [int8|uint8|int16|uint16|words|longs|float32|halves|pairs|float2]

functions:
  asc_ld$(cache):
    variants:
      cache:
        cg: past the core's cache
        ca: through the core's cache
    description: Loads an element $(cache.text).
    form: element
    args: [address]
    effect: reads
    returns: {type: T}
    computes: asc_model::simt::load(site, address)
  asc_st$(cache):
    variants:
      cache:
        cg: past the core's cache
        wt: into the core's cache and into GM
    description: Stores an element $(cache.text).
    form: element
    params:
      address: {access: write}
    args: [address, val]
    effect: writes
    computes: asc_model::simt::store(site, address, val)
  asc_dcci_$(part):
    variants:
      part:
        single: the line that holds an address
        entire: every line
    description: Drops $(part.text) from the core's cache.
    params:
      dst: {type: GlobalAddress<uint8>, doc: An address in global memory.}
    args: [dst]
    effect: writes
  __is$(space):
    variants:
      space:
        Global: GM
        Ubuf: UB
        Local: a thread's stack
    description: Whether a pointer of a pure SIMT kernel points into $(space.text).
    cpp_only: true
    args: [ptr]
    returns: {type: uint32, doc: 1 or 0.}
  __cvta_generic_to_$(memory):
    description: The address in $(memory.text) that a pointer of a pure SIMT kernel stands for.
    cpp_only: true
    args: [ptr]
    returns: {type: uint64}
  __cvta_$(memory)_to_generic:
    description: The pointer of a pure SIMT kernel that stands for an address in $(memory.text).
    cpp_only: true
    args: [rawbits]
    returns: {type: AnyAddress<uint8>, doc: The pointer.}
