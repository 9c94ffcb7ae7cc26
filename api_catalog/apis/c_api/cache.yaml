version: 1
title: Caches
description: The scalar unit's caches of data and instructions. Copies go past them.
header: c_api/cache_ctrl/cache_ctrl.h

functions:
  asc_dcci_single:
    description: Writes one line of the data cache back to global memory, and drops it.
    namespace: __asc_aicore
    pipe: S
    params:
      line: {name: dst, type: GlobalAddress<uint8>, doc: An address in the line.}
    args: [line]
    twin: DataCacheCleanAndInvalid
    model: c_api::clean_line
  asc_ub_dcci_single:
    description: Writes one line of the data cache back to UB, and drops it.
    constraints:
      - UB goes through that cache only while bit 49 of the control register is set.
    pipe: S
    params:
      line: {name: dst, type: UBAddress<uint8>, doc: An address in the line.}
    args: [line]
  asc_dcci_entire_$(lines):
    variants:
      lines:
        all: {chips: [a2, 950], target: CACHELINE_ALL, words: all the lines}
        out: {chips: [a2, 950], target: CACHELINE_OUT, words: the lines of global memory}
        ub: {chips: [a2], target: CACHELINE_UB, words: the lines of UB}
        atomic: {chips: [a2, 950], target: CACHELINE_ATOMIC, words: the lines of atomic stores}
    description: Writes $(lines.words) in the data cache back, and drops them.
    pipe: S
    chips: $(lines.chips)
    twin: DataCacheCleanAndInvalid
    model: c_api::clean_all(DcciDst::$(lines.target))
  asc_dci:
    description: Drops all of the data cache, and with it the stores that have not been written back.
    constraints:
      - Call `sync_data_barrier` with `DSB_ALL` first.
    pipe: S
    chips: [950]
  asc_datacache_preload:
    description: Starts to fetch a line of global memory into the data cache.
    pipe: S
    params:
      address: {type: GlobalAddress<uint64>, doc: Where to count from.}
      offset: {type: int64, doc: "Where the line is, in bytes."}
    args: [address, offset]
  asc_icache_preload:
    description: Starts to fetch instructions into their cache.
    pipe: S
    params:
      addr: {type: GlobalAddress<uint8>, cast: const void*, doc: The first instruction.}
      prefetch_len: {type: int64, doc: How much to fetch.}
    args: [addr, prefetch_len]
  asc_get_icache_preload_status:
    description: Tells whether instructions are still being fetched.
    pipe: S
    returns: {type: int64, range: [0, 1], doc: "1 if they are, and else 0."}
