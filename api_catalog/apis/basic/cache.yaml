version: 1
title: Caches
description: >-
  Controls a core's caches. The scalar unit reaches global memory through a data cache of 64-byte
  lines, which neither copies nor other cores can see into.
header: basic_api/kernel_operator_cache_intf.h

enums:
  CacheLine:
    description: How much of the data cache a call acts on.
    members:
      SINGLE_CACHE_LINE: {value: 0, doc: From the tensor's address to the end of its line.}
      ENTIRE_DATA_CACHE: {value: 1, doc: "Every line, whatever the tensor. It is slow."}
  DcciDst:
    description: The memory that the data cache is brought into step with.
    members:
      CACHELINE_ALL: {value: 0, doc: The same as `CACHELINE_OUT`.}
      CACHELINE_UB: {value: 1, doc: UB.}
      CACHELINE_OUT: {value: 2, doc: Global memory.}
      CACHELINE_ATOMIC: {value: 3, doc: "Global memory, for atomic operations. Only on the 950."}

functions:
  DataCacheCleanAndInvalid:
    description: >-
      Writes the scalar unit's stores back from the data cache, and drops the lines, so that the
      next scalar read fetches them anew.
    constraints:
      - Call it after a `set_value` that a copy or another core will read, and before the signal.
      - Call it before a `get_value` of a line that has changed since this core last read it.
    model: cache::clean
    pipe: S
    params:
      entireType: {type: CacheLine, doc: One line or all of them.}
      dcciDst: {type: DcciDst, doc: The memory to bring the cache into step with.}
      dst: {doc: The tensor whose first element selects the line.}
      globalDst:
        name: dst
        type: GlobalTensor<T>
        doc: The tensor whose first element selects the line.
    overloads:
      global:
        chips: [a2, 950]
        template: [T, entireType, dcciDst]
        args: [globalDst]
        python: [entireType, dcciDst, globalDst]
      local:
        chips: [a2, 950]
        template: [T, entireType, dcciDst]
        args: [dst]
        python: [entireType, dcciDst, dst]
      plain:
        template: [T, entireType]
        args: [globalDst]
        python: [entireType, globalDst]
  DataCachePreload:
    description: Starts to fetch one line of global memory into the data cache. It is only a hint.
    constraints:
      - More than four in a row may stall the scalar unit.
    model: cache::preload_data(src)
    pipe: S
    params:
      src: {type: GlobalTensor<uint64>, memory: [GM], doc: The tensor to fetch from.}
      cacheOffset: {type: T, doc: "Where the line lies, in bytes from the tensor's start."}
    template: [T]
    args: [src, cacheOffset]
    dtypes:
      310p a2 950: [int16, int64]
  ICachePreLoad:
    description: Starts to fetch the instructions that follow into their cache. It is only a hint.
    python: icache_preload
    model: cache::preload_instructions
    pipe: S
    params:
      preFetchLen:
        type: int64
        doc: >-
          How much to fetch, in units of 2 KiB: under 8 on a vector core, and under 16 on a cube
          core. The 310P ignores it, and fetches 128 bytes.
    args: [preFetchLen]
  GetICachePreloadStatus:
    description: Whether `icache_preload` is still fetching. On the model it has always finished.
    python: get_icache_preload_status
    model: cache::preload_status
    chips: [a2, 950]
    pipe: S
    returns: {type: int64, python: int32, range: [0, 1], doc: "1 if it is, or else 0."}
