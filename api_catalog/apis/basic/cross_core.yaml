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
  turn:
    pipe: S
    params:
      gmWorkspace: {reference: true, doc: 32 bytes for each block.}
      ubWorkspace: {reference: true, doc: "32 bytes for each block, and 32 more."}
    args: [gmWorkspace, ubWorkspace]
    footprints: {ubWorkspace: claimed()}

enums:
  PipeMode:
    description: The pipe that carries a `GroupBarrier`'s messages.
    members:
      SCALAR_MODE: {value: 0, doc: Reserved.}
      MTE3_MODE: {value: 1, doc: The pipe of copies to global memory.}
      MAX: {value: 2, doc: Reserved.}

structs:
  SyncAllConfig:
    description: The pipes that take part in a `sync_all`. Each is `PIPE_MTE2`, `PIPE_MTE3` or `PIPE_ALL`.
    compile_time: true
    fields:
      triggerPipe: {type: pipe_t, doc: The pipe that must have finished.}
      waitPipe: {type: pipe_t, doc: The pipe that waits.}

constants:
  DEFAULT_SYNC_ALL_CONFIG:
    type: SyncAllConfig
    value: [PIPE_ALL, PIPE_ALL]
    description: Every pipe finishes, and every pipe waits.

classes:
  GroupBarrier:
    description: >-
      Makes one group of vector cores wait for another. It may be used round after round: an arrival
      first waits until the round before has been waited for.
    header: basic_api/core_mng/roc/kernel_operator_group_barrier_intf.h
    model: GroupBarrierHandle
    template: [pipeMode]
    params:
      pipeMode: {type: PipeMode, python_default: MTE3_MODE, doc: Only `MTE3_MODE`.}
      groupWorkspace:
        type: GlobalAddress<uint8>
        doc: Zeros, at a multiple of 512 bytes. It has 512 for each core of the larger group.
      arriveSizeIn: {type: uint32, python: arrive_size, doc: How many cores arrive.}
      waitSizeIn: {type: uint32, python: wait_size, doc: How many cores wait.}
      arriveIndex: {type: uint32, doc: This core's place among those that arrive.}
      waitIndex: {type: uint32, doc: This core's place among those that wait.}
    constructors:
      new:
        chips: [a2, 950]
        args: [groupWorkspace, arriveSizeIn, waitSizeIn]
        model: group_barrier::create(self, groupWorkspace, arriveSizeIn, waitSizeIn, pipeMode)
    methods:
      Arrive:
        description: Tells the waiting group that this core's copies to global memory are done.
        chips: [a2, 950]
        args: [arriveIndex]
        model: group_barrier::arrive
      Wait:
        description: Holds the core until every core of the other group has arrived.
        chips: [a2, 950]
        args: [waitIndex]
        model: group_barrier::wait
      GetWorkspaceLen:
        description: How much global memory the barrier takes.
        chips: [a2, 950]
        effect: reads
        model: group_barrier::workspace_bytes
        returns: {type: uint64, python: int32, range: [0, 67107840], doc: The bytes.}

functions:
  SyncAll:
    description: Holds each core until all have come here, and have finished all that they were given.
    constraints:
      - It does not write the data cache back. See `data_cache_clean_and_invalid`.
      - The form with no workspace needs a kernel of a mixed type, such as `MIX_AIV_1_0`.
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
        needs: [signals]
        model: cross_core::barrier
      pipes:
        like: hardware
        chips: [950]
        params:
          config:
            type: SyncAllConfig
            default: DEFAULT_SYNC_ALL_CONFIG
            doc: The pipes that take part. It counts only if `is_aiv_only` is true.
        template: [isAIVOnly, config]
      workspace:
        args: [gmWorkspace, ubWorkspace, usedCores]
        footprints: {ubWorkspace: claimed()}
        model: cross_core::barrier(gmWorkspace, ubWorkspace, usedCores, isAIVOnly)
  CrossCoreSetFlag:
    description: >-
      Tells the other cores that a pipe has finished all that it was given. The core does not stop.
    constraints:
      - Each call needs one `cross_core_wait_flag`. A flag counts at most 15 that are not waited for.
      - It needs a kernel of a mixed type. Every mode but 0 needs both kinds of core.
    needs: [signals]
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
    needs: [signals]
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
  InitDetermineComputeWorkspace:
    description: >-
      Prepares the blocks to take turns in the order of their indices, so that atomic sums come out
      the same on every run. The workspaces need not hold zeros.
    header: basic_api/kernel_operator_determine_compute_sync_intf.h
    model: cross_core::start_turns
    form: turn
  WaitPreBlock:
    description: Holds the core until the block before it has ended its turn.
    header: basic_api/kernel_operator_determine_compute_sync_intf.h
    constraints:
      - Every block takes the same number of turns.
    model: cross_core::await_turn
    form: turn
  NotifyNextBlock:
    description: Ends this block's turn, once it has finished all that it was given.
    header: basic_api/kernel_operator_determine_compute_sync_intf.h
    model: cross_core::end_turn
    form: turn
