version: 1
title: Signals between cores
description: >-
  Makes cores wait for each other, so that one can use what another has put in global memory. A
  launch that uses these must have no more blocks than the chip has cores.
header: basic_api/kernel_operator_block_sync_intf.h

params:
  gmWorkspace:
    type: GlobalTensor<int32>
    doc: The state that the cores share. It must hold zeros when the kernel starts.
  ubWorkspace:
    type: LocalTensor<int32>
    access: write
    memory: [UB]
    doc: Working space.
  isAIVOnly:
    type: bool
    default: true
    python: is_aiv_only
    doc: False if the kernel has cube cores too.
  flagId:
    type: uint16
    range: [0, 31]
    doc: Which flag, from 0 to 15. Only a cube core in mode 4 has more. `sync_all` uses 11 to 14.
  modeId:
    type: uint8
    range: [0, 4]
    doc: >-
      Who takes part. 0: all cores of this one's kind. 1: the vector cores of a block. 2: a block's
      cube core and its vector cores. 4, on the 950: its cube core and one vector core.

forms:
  mailbox:
    pipe: S
    params:
      blockIdx: {type: int32, range: [0, 131069], doc: The block that is waited for.}
      eventID: {type: int32, range: [0, 2147483647], doc: Which of that block's events.}
    template: [isAIVOnly]
    args: [gmWorkspace, ubWorkspace, blockIdx, eventID]
    footprints: {ubWorkspace: claimed()}

functions:
  SyncAll:
    description: Holds each core until all have come here, and have finished all that they were given.
    constraints:
      - It does not write the data cache back. See `data_cache_clean_and_invalid`.
      - On an NPU, the form with no workspace needs a kernel of a mixed type, such as `__mix__(0, 1)`.
      - Each workspace needs 32 bytes for each block.
    pipe: S
    template: [isAIVOnly]
    params:
      usedCores:
        type: int32
        default: 0
        range: [0, 131070]
        doc: How many cores are waited for, counted from the first. 0 means all.
    overloads:
      hardware:
        chips: [a2, 950]
        model: cross_core::barrier
      workspace:
        args: [gmWorkspace, ubWorkspace, usedCores]
        footprints: {ubWorkspace: claimed()}
        model: cross_core::barrier(gmWorkspace, ubWorkspace, usedCores)
  CrossCoreSetFlag:
    description: >-
      Tells the other cores that a pipe has finished all that it was given. The core does not stop.
    constraints:
      - Each call needs one `cross_core_wait_flag`. A flag counts at most 15 that are not waited for.
      - On an NPU it needs a kernel of a mixed type, such as `__mix__(0, 1)`.
      - Every mode but 0 needs a kernel with cube cores, which the model does not run.
    model: cross_core::set_flag
    chips: [a2, 950]
    params:
      pipe: {type: pipe_t, doc: "The pipe. Not `PIPE_ALL`, and `PIPE_S` only in mode 4."}
    template: [modeId, pipe]
    args: [flagId]
  CrossCoreWaitFlag:
    description: Waits until every core that takes part has set a flag, and takes one from its count.
    constraints:
      - A2 and A3 ignore the mode and the pipe, and hold every pipe.
    model: cross_core::wait_flag
    chips: [a2, 950]
    params:
      modeId: {default: 0}
      pipe: {type: pipe_t, default: PIPE_S, doc: The pipe that waits. `PIPE_S` holds them all.}
    template: [modeId, pipe]
    args: [flagId]
  IBSet:
    description: >-
      Sets an event for one `ib_wait`, once this core has finished all that it was given. If the
      event is still set, it first waits for that one to be taken.
    python: ib_set
    constraints:
      - >-
        An event is the 32 bytes of `gm_workspace` at `32 * (blocks * event_id + block_idx)`.
        `blocks` counts twice if `is_aiv_only` is false. `ub_workspace` needs 32 bytes.
    model: cross_core::set_event
    form: mailbox
  IBWait:
    description: Holds the core until an event is set, then clears the event.
    python: ib_wait
    constraints:
      - Every argument but `ub_workspace` must be the same as for the `ib_set`.
    model: cross_core::wait_event
    form: mailbox
