version: 1
title: Groups of cube cores
description: >-
  Lets vector cores send messages to a group of cube cores, which answer through a callback. The
  message and the callback are C++ types of the author's, so only C++ can make a group.
header: basic_api/core_mng/roc/kernel_operator_cube_group_intf.h

classes:
  KfcWorkspace:
    description: The global memory that the groups' queues take, one after another.
    params:
      workspace: {type: GlobalAddress<uint8>, doc: Its start. It holds zeros.}
    constructors:
      at: {args: [workspace], chips: [a2, 950]}
    methods:
      GetKfcWorkspace:
        description: Where the next group's queues start.
        chips: [a2, 950]
        effect: reads
        returns: {type: GlobalAddress<uint8>}
      UpdateKfcWorkspace:
        description: Moves that address on.
        chips: [a2, 950]
        params:
          offset: {type: uint32, doc: By how many bytes.}
        args: [offset]

handwritten:
  CreateCubeResGroup:
    description: >-
      Makes a group, with its queues and its event. `blockStart` and `blockSize` count vector cores,
      and are even.
    declared:
      - >-
        template <int groupID, class MatmulApiType, template <class, class> class CallBack, typename
        CubeMsgType> CubeResGroupHandle<CubeMsgType> CreateCubeResGroup(KfcWorkspace& desc, uint8_t
        blockStart, uint8_t blockSize, uint8_t msgQueueSize, GM_ADDR tiling)
    chips: [a2, 950]
  CubeResGroupHandle::CubeResGroupHandle:
    description: Makes a group whose memory and event the author manages.
    declared:
      - CubeResGroupHandle()
      - >-
        CubeResGroupHandle(GM_ADDR workspace, uint8_t blockStart, uint8_t blockSize, uint8_t
        msgQueueSize, uint8_t evtIDIn)
    chips: [a2, 950]
  CubeResGroupHandle::AssignQueue:
    description: Gives this vector core one of the group's queues. Each queue has one owner.
    declared: ["void AssignQueue(uint8_t queueIdIn)"]
    chips: [a2, 950]
  CubeResGroupHandle::AllocMessage:
    description: Waits until the next of the queue's four places is free, and gives its address.
    declared: ["template <PipeMode pipeMode = PipeMode::SCALAR_MODE> CubeMsgType* AllocMessage()"]
    chips: [a2, 950]
  CubeResGroupHandle::PostMessage:
    description: Sends a message, and gives its offset in the queue.
    declared:
      - >-
        template <PipeMode pipeMode = PipeMode::SCALAR_MODE> uint16_t PostMessage(CubeMsgType* msg,
        CubeMsgType& msgInput)
    chips: [a2, 950]
  CubeResGroupHandle::PostFakeMsg:
    description: Sends an empty message, for a cube core to skip.
    declared: ["uint16_t PostFakeMsg(CubeMsgType* msg)"]
    chips: [a2, 950]
  CubeResGroupHandle::SetQuit:
    description: Tells the cube core that this queue sends no more.
    declared: ["void SetQuit(CubeMsgType* msg)"]
    chips: [a2, 950]
  CubeResGroupHandle::Wait:
    description: >-
      Waits until a message has been handled, or with `sync` false only tells whether it has.
    declared: ["template <bool sync = true> bool Wait(uint16_t offset)"]
    chips: [a2, 950]
  CubeResGroupHandle::FreeMessage:
    description: In the callback, frees a message's place, perhaps after waiting for a state.
    declared:
      - uint16_t FreeMessage(CubeMsgType* msg)
      - uint16_t FreeMessage(CubeMsgType* msg, CubeMsgState waitState)
    chips: [a2, 950]
  CubeResGroupHandle::SetSkipMsg:
    description: In the callback, skips the empty messages of the next queues.
    declared: ["void SetSkipMsg(uint8_t skipCnt)"]
    chips: [a2, 950]
