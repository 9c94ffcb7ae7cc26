version: 1
title: The platform
description: What the host may ask of a chip before it cuts up the work.
namespace: platform_ascendc
headers: [tiling/platform/platform_ascendc.h, platform_ascendc.h, tiling/tiling_api.h]

enums:
  CoreMemType:
    description: The memory that `GetCoreMemSize` or `GetCoreMemBw` is asked about.
    members: [L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED]
  SocVersion:
    description: A series of chips. A3 counts as `ASCEND910B`.
    members:
      [ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_95 = 4,
       ASCEND910_93 = 11, RESERVED_VERSION = 99999]
  ReservedSize:
    description: How much of UB is set aside.
    members: [RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K]
  NpuArch:
    description: An architecture, by the value of `__NPU_ARCH__`.
    namespace: ""
    members: [DAV_2002 = 2002, DAV_2201 = 2201, DAV_3510 = 3510]

classes:
  PlatformAscendC:
    description: Tells a tiling how many cores one chip has, and how large its memories are.
    state: asc_model::host::Platform
    methods:
      PlatformAscendC:
        description: For the chip that an operator's `TilingContext::GetPlatformInfo` gives.
        declared: PlatformAscendC(fe::PlatFormInfos* platformInfo)
      GetCoreNum:
        description: How many vector cores it has, or how many cores if they are of one kind.
        declared: uint32_t GetCoreNum() const
      GetCoreNumAic:
        description: How many cube cores it has.
        declared: uint32_t GetCoreNumAic() const
      GetCoreNumAiv:
        description: How many vector cores it has.
        declared: uint32_t GetCoreNumAiv() const
      GetCoreNumVector:
        description: How many of the 310P's extra vector cores there are. The model has none.
        declared: uint32_t GetCoreNumVector() const
      CalcTschNumBlocks:
        description: >-
          The blocks that give each slice of the work a vector core, or 0 if there are too few.
        declared: >-
          uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum)
          const
      CalcTschBlockDim:
        description: The old name of `CalcTschNumBlocks`.
        declared: >-
          uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum)
          const
      GetLibApiWorkSpaceSize:
        description: The bytes of workspace that the high-level APIs need.
        declared: uint32_t GetLibApiWorkSpaceSize() const
      GetResCubeGroupWorkSpaceSize:
        description: The bytes of workspace for cube groups. Only A2 and A3 have it.
        declared: uint32_t GetResCubeGroupWorkSpaceSize() const
      GetResGroupBarrierWorkSpaceSize:
        description: The bytes of workspace for group barriers. Only A2 and A3 have it.
        declared: uint32_t GetResGroupBarrierWorkSpaceSize() const
      GetCoreMemSize:
        description: >-
          The bytes of one of a core's own memories that a kernel may use. For L2 and HBM it gives
          0.
        declared: void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const
      GetCoreMemBw:
        description: The bytes that L2 or HBM moves in a cycle.
        declared: void GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const
        provided: false
      ReserveLocalMemory:
        description: Has `GetCoreMemSize` leave out a part of UB. The last call counts.
        declared: void ReserveLocalMemory(ReservedSize size)
      GetSocVersion:
        description: The series that the chip belongs to.
        declared: SocVersion GetSocVersion() const
      GetCurNpuArch:
        description: The architecture of the chip's cores.
        declared: NpuArch GetCurNpuArch() const
      GetVecRegLen:
        description: The bytes in a vector register, or 0 on a chip that has none.
        declared: uint32_t GetVecRegLen() const

  PlatformAscendCManager:
    description: Gives the platform to a program that launches its kernels itself.
    methods:
      GetInstance:
        description: >-
          The chip of that name, or with no name the one in use. It is null for a name that is not
          known.
        declared:
          - static PlatformAscendC* GetInstance()
          - static PlatformAscendC* GetInstance(const char* socVersion)
