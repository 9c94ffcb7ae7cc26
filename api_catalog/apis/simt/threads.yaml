version: 1
title: Threads
description: Where a thread stands in its block, and how it waits for the others.
header: simt_api/device_sync_functions.h

structs:
  dim3:
    description: A count or an index along three axes, of which x changes fastest.
    by_hand: true
    fields:
      x: {type: uint32, default: 1, doc: Along x.}
      y: {type: uint32, default: 1, doc: Along y.}
      z: {type: uint32, default: 1, doc: Along z.}

functions:
  $(variable):
    variants:
      variable:
        threadIdx: The index of this thread in its block.
        blockDim: The number of threads in a block.
        blockIdx: The index of this block. Each vector core runs one block at a time.
        gridDim: The number of blocks.
    description: $(variable.text)
    expression: $(variable)
    returns: {type: dim3, doc: Its value along each axis.}
  warpSize:
    description: The number of threads in a warp, which is 32.
    expression: warpSize
    returns: {type: int32}
  asc_syncthreads:
    description: Waits for all the threads of the block. What each wrote before, all can read after.
    constraints:
      - Every thread must come to the same call. The model warns if one has ended or is elsewhere.
    effect: writes
    computes: asc_model::simt::wait_for_block(site)
  asc_threadfence$(scope):
    variants:
      scope:
        "": every thread
        _block: the threads of its block
    description: Makes this thread's earlier writes reach $(scope.text) before its later ones.
    effect: writes
    computes: __atomic_thread_fence(__ATOMIC_SEQ_CST)
  asc_nop:
    header: simt_api/device_functions.h
    description: Does nothing, for a moment.
    effect: writes
    computes: void()
  laneid:
    header: simt_api/device_functions.h
    description: The index of this thread in its warp.
    returns: {type: int32, range: [0, 31], doc: The lane.}
    computes: asc_model::simt::rank(site) % warpSize
  lanemask_$(relation):
    header: simt_api/device_functions.h
    variants:
      relation:
        eq: {words: is, bits: 1u, flip: "+"}
        lt: {words: is below, bits: ~0u, flip: "~"}
        le: {words: is at most, bits: ~1u, flip: "~"}
        gt: {words: is above, bits: ~1u, flip: "+"}
        ge: {words: is at least, bits: ~0u, flip: "+"}
    description: A bit for each lane whose index $(relation.words) this thread's.
    returns: {type: int32, doc: The bits.}
    computes: $(relation.flip)($(relation.bits) << asc_model::simt::rank(site) % warpSize)
