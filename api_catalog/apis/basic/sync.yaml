version: 1
title: Flags and barriers
description: >-
  Orders the pipes of one core. Each pipe runs its own instructions in order, and waits for no
  other unless it is told to.
header: basic_api/kernel_operator_block_sync_intf.h

enums:
  HardEvent:
    description: A pair of pipes. In `A_B`, pipe A sets the flag and pipe B waits for it.
    members:
      MTE2_MTE1: 0
      MTE1_MTE2: 1
      MTE1_M: 2
      M_MTE1: 3
      MTE2_V: 4
      V_MTE2: 5
      MTE3_V: 6
      V_MTE3: 7
      M_V: 8
      V_M: 9
      V_V: 10
      MTE3_MTE1: 11
      MTE1_MTE3: 12
      MTE1_V: 13
      MTE2_M: 14
      M_MTE2: 15
      V_MTE1: 16
      M_FIX: 17
      FIX_M: 18
      MTE3_MTE2: 19
      MTE2_MTE3: 20
      S_V: 21
      V_S: 22
      S_MTE2: 23
      MTE2_S: 24
      S_MTE3: 25
      MTE3_S: 26
      MTE2_FIX: 27
      FIX_MTE2: 28
      FIX_S: 29
      M_S: 30
      FIX_MTE3: 31
      MTE1_FIX: 32
      FIX_MTE1: 33
      FIX_FIX: 34
  pipe_t:
    description: A pipe of a core.
    python: PipeID
    namespace: ""
    scoped: false
    members:
      PIPE_S: {value: 0, doc: The scalar unit.}
      PIPE_V: {value: 1, doc: The vector unit.}
      PIPE_M: {value: 2, doc: The cube unit.}
      PIPE_MTE1: {value: 3, doc: Copies from L1 to the cube unit's buffers.}
      PIPE_MTE2: {value: 4, doc: Copies from global memory.}
      PIPE_MTE3: {value: 5, doc: Copies to global memory.}
      PIPE_ALL: {value: 6, doc: Every pipe.}
      PIPE_MTE4: {value: 7, doc: Reserved.}
      PIPE_MTE5: {value: 8, doc: Reserved.}
      PIPE_V2: {value: 9, doc: Reserved.}
      PIPE_FIX: {value: 10, doc: Copies out of L0C.}
  MemDsbT:
    description: The accesses that `data_sync_barrier` waits for.
    members:
      ALL: {value: 0, doc: Accesses to global memory and to UB.}
      DDR: {value: 1, doc: Accesses to global memory.}
      UB: {value: 2, doc: Accesses to UB.}
      SEQ: {value: 3, doc: CANN does not say which accesses these are.}

forms:
  flag:
    params:
      event:
        type: HardEvent
        doc: The pipe that sets the flag, and the pipe that waits for it.
      eventID:
        type: int32
        range: [0, 7]
        python_default: 0
        doc: Which of that pair's flags. 6 and 7 are reserved, unless a `TPipe` gave them out.
    template: [event]
    args: [eventID]

functions:
  SetFlag:
    description: >-
      Sets a flag once the source pipe has finished all that it was given. The pipe does not stop.
    model: sync::set_flag
    constraints:
      - Each `set_flag` needs one `wait_flag`, before the same flag is set again.
    form: flag
  WaitFlag:
    description: Holds the destination pipe until a flag is set, then clears the flag.
    model: sync::wait_flag
    form: flag
  PipeBarrier:
    description: Lets a pipe start nothing new until it has finished all that it was given.
    model: sync::barrier
    requires:
      chip != "950" or pipe != "PIPE_S": The scalar pipe takes no barrier.
    params:
      pipe: {type: pipe_t, doc: "The pipe, or `PIPE_ALL` to wait for every one."}
    template: [pipe]
  DataSyncBarrier:
    description: Starts no later instruction until the scalar unit's accesses to a memory are over.
    model: sync::memory_barrier
    constraints:
      - It does not write the data cache back. See `data_cache_clean_and_invalid`.
    chips: [a2, 950]
    pipe: S
    params:
      arg0: {type: MemDsbT, doc: The memory whose accesses are waited for.}
    template: [arg0]
