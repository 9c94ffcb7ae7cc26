version: 1
title: Collective communication
description: >-
  A kernel asks a server on its device to exchange data with the other ranks of a group, so no pipe
  moves it. Each collective prepares a task and gives its handle, or -1. The model is one device,
  so it refuses them.
header: adv_api/hccl/hccl.h

params:
  commit: {type: bool, default: false, doc: "Whether the task starts at once, with no `commit`."}
  sendBuf: {type: GlobalAddress<uint8>, doc: What this rank sends.}
  recvBuf: {type: GlobalAddress<uint8>, doc: Where it receives.}
  dataType: {type: HcclDataType, doc: The type of the elements.}
  op: {type: HcclReduceOp, doc: "The sum, the maximum or the minimum."}
  strideCount: {type: uint64, doc: "The elements from one rank's piece to the next, or 0 if they touch."}
  repeat:
    type: uint8
    default: 1
    range: [1, 255]
    doc: The number of rounds. Each moves both buffers on by its count.
  handleId: {type: int8, doc: What preparing the task gave.}
  context: {type: GlobalAddress<uint8>, doc: What `get_hccl_context` gives. It serves one object.}
  rankId: {type: uint32, doc: Which device of the group.}

forms:
  hccl_task:
    chips: [a2, 950]
    template: [commit]
    returns: {type: int8, doc: "The task's handle, or -1."}

enums:
  HcclDataType:
    description: The type of what ranks exchange.
    header: adv_api/hccl/hccl_common.h
    scoped: false
    members:
      {HCCL_DATA_TYPE_INT8: 0, HCCL_DATA_TYPE_INT16: 1, HCCL_DATA_TYPE_INT32: 2,
       HCCL_DATA_TYPE_FP16: 3, HCCL_DATA_TYPE_FP32: 4, HCCL_DATA_TYPE_INT64: 5,
       HCCL_DATA_TYPE_UINT64: 6, HCCL_DATA_TYPE_UINT8: 7, HCCL_DATA_TYPE_UINT16: 8,
       HCCL_DATA_TYPE_UINT32: 9, HCCL_DATA_TYPE_FP64: 10, HCCL_DATA_TYPE_BFP16: 11,
       HCCL_DATA_TYPE_INT128: 12, HCCL_DATA_TYPE_HIF8: 14, HCCL_DATA_TYPE_FP8E4M3: 15,
       HCCL_DATA_TYPE_FP8E5M2: 16, HCCL_DATA_TYPE_FP8E8M0: 17, HCCL_DATA_TYPE_MXFP8: 18,
       HCCL_DATA_TYPE_RESERVED: 255}
  HcclReduceOp:
    description: How the ranks' elements are combined.
    header: adv_api/hccl/hccl_common.h
    scoped: false
    members:
      {HCCL_REDUCE_SUM: 0, HCCL_REDUCE_PROD: 1, HCCL_REDUCE_MAX: 2, HCCL_REDUCE_MIN: 3,
       HCCL_REDUCE_RESERVED: 4}
  HcclServerType:
    description: What carries out the tasks.
    header: adv_api/hccl/hccl_common.h
    scoped: false
    members:
      HCCL_SERVER_TYPE_AICPU: {value: 0, doc: "The AI CPU, on A2 and A3."}
      HCCL_SERVER_TYPE_CCU: {value: 5, doc: The 950's communication unit.}
      HCCL_SERVER_TYPE_END: 6
  CoreType:
    description: The kind of core that hands tasks to the server.
    header: adv_api/hccl/hccl_common.h
    members:
      DEFAULT: {value: 0, doc: Whichever makes the call. Only one kind may.}
      ON_AIV: {value: 1, doc: A vector core.}
      ON_AIC: {value: 2, doc: A cube core.}
  ScopeType:
    description: The queues that a barrier holds. Only `ALL` works.
    header: adv_api/hccl/hccl_common.h
    members: {ALL: 0, QUEUE: 1, BLOCK: 2, INVALID_TYPE: 3}

structs:
  HcclServerConfig:
    description: The core that hands tasks to the server.
    header: adv_api/hccl/hccl_common.h
    compile_time: true
    fields:
      type: {type: CoreType, default: DEFAULT, doc: Its kind.}
      blockId: {type: int64, default: 0, doc: Its block.}
  Mc2InitTiling:
    description: A group's settings. The settings of up to eight kinds of task follow it in memory.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      reserved: {type: "uint8[64]", doc: What CANN's `Mc2CcTilingConfig` writes.}
  Mc2CcTiling:
    description: The settings of one kind of task.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      reserved: {type: "uint8[512]", doc: What CANN's `Mc2CcTilingConfig` writes.}

constants:
  DEFAULT_CFG:
    type: HcclServerConfig
    value: [DEFAULT, 0]
    description: Names no core, so whichever makes a call hands its task to the server.

classes:
  Hccl:
    description: >-
      The client of one group. It prepares at most 63 tasks, and the core that prepares one also
      commits it and waits for it.
    template: [serverType, config]
    params:
      serverType: {type: HcclServerType, default: HCCL_SERVER_TYPE_AICPU, doc: The server.}
      config: {type: HcclServerConfig, default: DEFAULT_CFG, doc: The core that speaks to it.}
    constructors:
      of_server: {chips: [a2, 950], python: [serverType, config]}
    methods:
      InitV2:
        description: Joins the group.
        chips: [a2, 950]
        declared: void InitV2(GM_ADDR context, const void* initTiling)
        params:
          initTiling: {type: Mc2InitTiling, pointer: true, doc: The first field of the kernel's tiling.}
        args: [context, initTiling]
      SetCcTilingV2:
        description: Chooses the settings for the tasks of one kind that are prepared next.
        chips: [a2, 950]
        params:
          offset: {type: uint64, doc: The bytes from the `Mc2InitTiling` to their `Mc2CcTiling`.}
        args: [offset]
        returns: {type: int32, doc: "0, unless it fails."}
      Init:
        description: The deprecated form of `init_v2`, whose tiling lies in global memory.
        chips: [a2, 950]
        declared: void Init(GM_ADDR context, __gm__ void* initTiling = nullptr)
        params:
          initTiling: {type: GlobalAddress<uint8>, doc: The address of an `Mc2InitTiling`.}
        overloads:
          untiled: {args: [context]}
          tiled: {args: [context, initTiling]}
      SetCcTiling:
        description: The deprecated form of `set_cc_tiling_v2`, which goes with `init`.
        chips: [a2]
        declared: int32_t SetCcTiling(__gm__ void* ccOpTilingData)
        params:
          ccOpTilingData: {type: GlobalAddress<uint8>, doc: The address of an `Mc2CcTiling`.}
        args: [ccOpTilingData]
        returns: {type: int32, doc: "0, unless it fails."}
      AllReduce:
        description: Every rank receives the elementwise combination of what all of them send.
        form: hccl_task
        constraints:
          - The elements are int8, int16, int32, float16, bfloat16 or float32.
        params:
          count: {type: uint64, doc: The elements of each buffer.}
        args: [sendBuf, recvBuf, count, dataType, op, repeat]
      AllGather:
        description: Every rank receives what each sends, in the order of the ranks.
        form: hccl_task
        params:
          sendCount: {type: uint64, doc: The elements that one rank sends.}
        args: [sendBuf, recvBuf, sendCount, dataType, strideCount, repeat]
      ReduceScatter:
        description: Rank `i` receives the combination of every rank's piece `i`.
        form: hccl_task
        constraints:
          - The elements are int8, int16, int32, float16, bfloat16 or float32.
        params:
          recvCount: {type: uint64, doc: The elements of a piece.}
        args: [sendBuf, recvBuf, recvCount, dataType, op, strideCount, repeat]
      AlltoAll:
        description: Piece `j` of what rank `i` sends becomes piece `i` of what rank `j` receives.
        python: all_to_all
        form: hccl_task
        params:
          dataCount: {type: uint64, doc: The elements of a piece.}
          strideCount: {default: 0}
        args: [sendBuf, recvBuf, dataCount, dataType, strideCount, repeat]
      AlltoAllV:
        description: Exchanges pieces as `all_to_all` does, but each has its own length and place.
        python: all_to_all_v
        form: hccl_task
        chips: [950]
        declared: >-
          template <bool commit = false> HcclHandle AlltoAllV(GM_ADDR sendBuf, void* sendCounts,
          void* sdispls, HcclDataType sendType, GM_ADDR recvBuf, void* recvCounts, void* rdispls,
          HcclDataType recvType, uint8_t repeat = 1)
        constraints:
          - Each list has an item for each rank, and the two types are the same.
        params:
          sendCounts: {type: "uint64[]", doc: The elements that go to each rank.}
          sdispls: {type: "uint64[]", doc: The element at which each of those pieces starts.}
          sendType: {type: HcclDataType, doc: The type of what is sent.}
          recvCounts: {type: "uint64[]", doc: The elements that come from each rank.}
          rdispls: {type: "uint64[]", doc: The element at which each of those pieces starts.}
          recvType: {type: HcclDataType, doc: The type of what is received.}
        args: [sendBuf, sendCounts, sdispls, sendType, recvBuf, recvCounts, rdispls, recvType, repeat]
      AlltoAllvWrite:
        description: Writes a piece of its own length into each rank's window.
        python: all_to_all_v_write
        form: hccl_task
        chips: [950]
        params:
          usrIn: {type: GlobalAddress<uint8>, doc: What this rank sends.}
          sendOffsets: {type: GlobalAddress<uint8>, doc: The byte at which each piece starts.}
          sendSizes: {type: GlobalAddress<uint8>, doc: The bytes of each piece.}
          remoteWinOffset: {type: uint64, doc: The byte of the window at which it lands.}
          localDataSize: {type: uint64, doc: The bytes that each other rank writes here.}
        args: [usrIn, sendOffsets, sendSizes, remoteWinOffset, localDataSize]
      BatchWrite:
        description: Carries out a list of writes to other ranks. On A2 those are in other servers.
        form: hccl_task
        chips: [a2]
        constraints:
          - The list has left the data cache.
        params:
          batchWriteInfo: {type: GlobalAddress<uint8>, doc: "The list, whose layout differs on A2 and A3."}
          itemNum: {type: uint32, doc: Its length.}
          queueID: {type: uint16, default: 0, doc: The queue. A2 has only 0.}
        args: [batchWriteInfo, itemNum, queueID]
      Commit:
        description: Lets the server run the next round of a task.
        chips: [a2, 950]
        args: [handleId]
      Wait:
        description: Waits for the next round of a task. Tasks are awaited in the order of preparing.
        chips: [a2, 950]
        args: [handleId]
        returns: {type: int32, doc: "0, or -1 if it fails."}
      Query:
        description: Asks how far a task is, and does not wait.
        chips: [a2]
        args: [handleId]
        returns: {type: int32, doc: "The rounds that are done, or -1."}
      Finalize:
        description: Dismisses the server. The object is of no more use.
        chips: [a2, 950]
        params:
          sync: {type: bool, default: true, doc: Whether it waits for the last task. On A2 it must.}
        template: [sync]
      GetWindowsInAddr:
        description: Finds a rank's input window, which a kernel may use as any global memory.
        chips: [a2]
        args: [rankId]
        returns: {type: GlobalAddress<uint8>, doc: "Its start, or null if there is no such rank."}
      GetWindowsOutAddr:
        description: Finds a rank's output window, which a kernel may use as any global memory.
        chips: [a2]
        args: [rankId]
        returns: {type: GlobalAddress<uint8>, doc: "Its start, or null if there is no such rank."}
      GetRankId:
        description: Asks which rank this device is.
        chips: [a2, 950]
        returns: {type: uint32, doc: Its number in the group.}
      GetRankDim:
        description: Asks how large the group is.
        chips: [a2, 950]
        returns: {type: uint32, doc: The number of ranks.}
