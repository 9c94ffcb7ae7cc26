version: 1
title: Flags, barriers and locks
description: >-
  Orders the pipes of one core, and signals between cores. Most of these are macros in CANN, and take a
  pipe as a constant.
header: c_api/sync/sync.h

params:
  pipe: {type: pipe_t, doc: The pipe that signals or waits.}
  flag_id: {type: uint16, range: [0, 15], doc: "Which flag. Each is a counter, up to 15."}
  mutex_id: {type: uint8, range: [0, 31], doc: Which mutex.}

enums:
  mem_dsb_t:
    description: The accesses that `sync_data_barrier` waits for.
    scoped: false
    members:
      DSB_ALL: {value: 0, doc: Accesses to global memory and to UB.}
      DSB_DDR: {value: 1, doc: Accesses to global memory.}
      DSB_UB: {value: 2, doc: Accesses to UB.}
      DSB_SEQ: {value: 3, doc: Reserved.}
  ascMutexExecuteMode:
    description: Whether a lock holds its pipe up.
    python: MutexMode
    scoped: false
    members:
      ASC_LOCK_BLOCK: {value: 0, doc: The pipe waits for the mutex.}
      ASC_LOCK_NON_BLOCK: {value: 1, doc: "The pipe goes on, and only the unlock waits."}

forms:
  flag:
    pipe: S
    params:
      pipe: {doc: The pipe that sets the flag.}
      tpipe: {type: pipe_t, doc: The pipe that waits for it.}
      id: {type: int32, cast: event_t, range: [0, 7], python_default: 0, doc: Which of that pair's flags.}
    args: [pipe, tpipe, id]
  between_cores:
    pipe: S
    needs: [signals]
    args: [pipe, flag_id]
  mutex_turn:
    pipe: S
    chips: [950]
    params:
      mode:
        type: ascMutexExecuteMode
        doc: Whether the pipe waits. A lock and its unlock take the same.
    overloads:
      blocking: {args: [pipe, mutex_id]}
      by_mode: {args: [pipe, mutex_id, mode]}

variants:
  group:
    inter: {mode: 0, cores: all the cores of this kind}
    subblock: {mode: 1, cores: the vector cores of this block}
    block: {mode: 2, cores: this block's cores of the other kind}

functions:
  asc_sync_notify:
    description: Sets a flag once a pipe has finished all that it was given. The pipe does not stop.
    constraints:
      - Each `sync_notify` needs one `sync_wait`, before the same flag is set again.
    form: flag
    twin: SetFlag
    model: c_api::notify
  asc_sync_wait:
    description: Holds the second pipe until a flag is set, then clears the flag.
    form: flag
    twin: WaitFlag
    model: c_api::wait
  asc_sync_pipe:
    description: Lets a pipe start nothing new until it has finished all that it was given.
    pipe: S
    params:
      pipe: {doc: "Any pipe but the scalar one, or `PIPE_ALL` to wait for every one."}
    args: [pipe]
    twin: PipeBarrier
    model: sync::barrier
  asc_sync:
    description: Waits until every pipe has finished all that it was given.
    aliases: [asc_sync_vec]
    pipe: S
    twin: PipeBarrier
    model: sync::barrier(pipe_t::PIPE_ALL)
  asc_sync_$(copies):
    variants:
      copies:
        mte2: {pipe: PIPE_MTE2, other: PIPE_MTE3, words: from global memory}
        mte3: {pipe: PIPE_MTE3, other: PIPE_MTE2, words: to global memory}
    description: Makes the vector pipe and both copy pipes wait for the copies $(copies.words).
    pipe: S
    params:
      id: {type: int32, range: [0, 7], python_default: 0, doc: The flags to do it with. They must be clear.}
    args: [id]
    twin: PipeBarrier
    model: c_api::await_copies(pipe_t::$(copies.pipe), pipe_t::$(copies.other), id)
  asc_sync_data_barrier:
    description: Starts no later instruction until the scalar unit's accesses to a memory are over.
    pipe: S
    params:
      arg: {type: mem_dsb_t, doc: The memory whose accesses are waited for.}
    args: [arg]
    twin: DataSyncBarrier
    model: c_api::memory_barrier

  asc_sync_$(group)_arrive:
    description: Tells $(group.cores) that a pipe has finished all that it was given.
    form: between_cores
    twin: CrossCoreSetFlag
    model: cross_core::set_flag(flag_id, $(group.mode), pipe)
  asc_sync_$(group)_wait:
    description: Waits until $(group.cores) have called `sync_$(group)_arrive` with this flag.
    form: between_cores
    params:
      pipe: {doc: The pipe that waits. On A2 the whole core does.}
    twin: CrossCoreWaitFlag
    model: cross_core::wait_flag(flag_id, $(group.mode), pipe)
  asc_sync_intra_$(step):
    variants:
      step:
        arrive: {twin: CrossCoreSetFlag, model: set_flag, words: "Tells one core of the other kind, in this block, that a pipe has finished all that it was given"}
        wait: {twin: CrossCoreWaitFlag, model: wait_flag, words: "Holds a pipe until one core of the other kind, in this block, has called `sync_intra_arrive`"}
    description: $(step.words).
    form: between_cores
    chips: [950]
    params:
      flag_id:
        name: sync_id
        range: [0, 31]
        doc: Which flag. A cube core has 0 to 15 for its first vector core, and 16 to 31 for its second.
    twin: $(step.twin)
    model: cross_core::$(step.model)(sync_id, 4, pipe)

  asc_lock:
    description: Holds a pipe until each earlier `unlock` of a mutex has taken effect.
    constraints:
      - The locks of one mutex may not nest, and do not order a pipe with itself.
    form: mutex_turn
    twin: Mutex::Lock
    overloads:
      blocking:
        model: mutex::lock(mutex_id, pipe)
  asc_unlock:
    description: Frees a mutex once a pipe has finished all that it was given.
    form: mutex_turn
    twin: Mutex::Unlock
    overloads:
      blocking:
        model: mutex::unlock(mutex_id, pipe)
