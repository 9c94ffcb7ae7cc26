version: 1
title: The settings of collective communication
description: What fills in the tilings of `Hccl`. Each method gives 0, unless it fails.
namespace: AscendC
headers: [tiling/tiling_api.h, adv_api/hccl/hccl_tiling.h, adv_api/hccl/hccl_common.h]
provided: false
shares: [HcclDataType, HcclReduceOp]

enums:
  HcclCMDType:
    description: A kind of task.
    members:
      [HCCL_CMD_INVALID, HCCL_CMD_BROADCAST, HCCL_CMD_ALLREDUCE, HCCL_CMD_REDUCE, HCCL_CMD_SEND,
       HCCL_CMD_RECEIVE, HCCL_CMD_ALLGATHER, HCCL_CMD_REDUCE_SCATTER, HCCL_CMD_ALLTOALLV,
       HCCL_CMD_ALLTOALLVC, HCCL_CMD_ALLTOALL, HCCL_CMD_GATHER, HCCL_CMD_SCATTER,
       HCCL_CMD_BATCH_SEND_RECV, HCCL_CMD_BATCH_PUT, HCCL_CMD_BATCH_GET, HCCL_CMD_ALLGATHER_V,
       HCCL_CMD_REDUCE_SCATTER_V, HCCL_CMD_BATCH_WRITE, HCCL_CMD_HALF_ALLTOALLV = 20, HCCL_CMD_ALL]

classes:
  Mc2CcTilingConfig:
    description: The settings of one kind of task.
    methods:
      Mc2CcTilingConfig:
        description: Starts from the group, the kind and the algorithm.
        declared: >-
          Mc2CcTilingConfig(const std::string& groupName, uint32_t opType, const std::string&
          algConfig, uint32_t reduceType = 0, uint8_t dstDataType = 0, uint8_t srcDataType = 0,
          uint8_t commEngine = 0)
      GetTiling:
        description: Writes the group's settings, or the task's.
        declared:
          - uint32_t GetTiling(Mc2InitTiling& tiling)
          - uint32_t GetTiling(Mc2CcTiling& tiling)
      SetOpType:
        description: The kind of task, as an `HcclCMDType`.
        declared: uint32_t SetOpType(uint32_t opType)
      SetGroupName:
        description: The group, in at most 128 bytes.
        declared: uint32_t SetGroupName(const std::string& groupName)
      SetAlgConfig:
        description: The algorithm. Only A3 heeds it.
        declared: uint32_t SetAlgConfig(const std::string& algConfig)
      SetReduceType:
        description: The reduction and its types, for the 950's communication unit.
        declared: >-
          uint32_t SetReduceType(uint32_t reduceType, uint8_t dstDataType = 0, uint8_t srcDataType
          = 0)
      SetStepSize:
        description: How many steps of the algorithm one `Commit` starts.
        declared: uint32_t SetStepSize(uint8_t stepSize)
      SetSkipLocalRankCopy:
        description: Whether a rank's own piece is left out of what it receives.
        declared: uint32_t SetSkipLocalRankCopy(uint8_t skipLocalRankCopy)
      SetSkipBufferWindowCopy:
        description: 2 if the input lies in the window already, on A2.
        declared: uint32_t SetSkipBufferWindowCopy(uint8_t skipBufferWindowCopy)
      SetDebugMode:
        description: 1 turns the exchange off. 2, 3 and 4 print messages, data and times.
        declared: uint32_t SetDebugMode(uint8_t debugMode)
      SetQueueNum:
        description: Each core's queues for `BatchWrite`, on A3.
        declared: uint32_t SetQueueNum(uint16_t num)
      SetCommBlockNum:
        description: The cores that call `BatchWrite`, on A3.
        declared: uint32_t SetCommBlockNum(uint16_t num)
      SetCommEngine:
        description: The engine that carries the tasks out.
        declared: uint32_t SetCommEngine(uint8_t commEngine)
