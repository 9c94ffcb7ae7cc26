"""The handles and constants of `asc.lib.runtime`."""

import ctypes
import enum
from dataclasses import dataclass
from typing import TypeAlias

__all__ = [
    "CoreType",
    "DeviceInfoType",
    "DeviceModuleType",
    "Function",
    "Kernel",
    "MallocPolicy",
    "MemcpyKind",
    "Memory",
    "MemorySizes",
    "MemoryType",
    "MsprofTaskType",
    "ProfilingCommandHandle",
    "Stream",
]

Stream: TypeAlias = ctypes.c_void_p
Memory: TypeAlias = ctypes.c_void_p
Kernel: TypeAlias = ctypes.c_void_p
Function: TypeAlias = ctypes.c_void_p


class CoreType(enum.Enum):
    AiCore = "AiCore"
    VectorCore = "VectorCore"
    CubeCore = "CubeCore"
    AiCpu = "AiCpu"


class DeviceModuleType(enum.Enum):
    RT_MODULE_TYPE_SYSTEM = 0
    RT_MODULE_TYPE_AICPU = 1
    RT_MODULE_TYPE_CCPU = 2
    RT_MODULE_TYPE_DCPU = 3
    RT_MODULE_TYPE_AICORE = 4
    RT_MODULE_TYPE_TSCPU = 5
    RT_MODULE_TYPE_PCIE = 6
    RT_MODULE_TYPE_VECTOR_CORE = 7
    RT_MODULE_TYPE_HOST_AICPU = 8


class DeviceInfoType(enum.Enum):
    INFO_TYPE_ENV = 0
    INFO_TYPE_VERSION = 1
    INFO_TYPE_MASTERID = 2
    INFO_TYPE_CORE_NUM = 3
    INFO_TYPE_OS_SCHED = 4
    INFO_TYPE_IN_USED = 5
    INFO_TYPE_ERROR_MAP = 6
    INFO_TYPE_OCCUPY = 7
    INFO_TYPE_ID = 8
    INFO_TYPE_IP = 9
    INFO_TYPE_ENDIAN = 10
    INFO_TYPE_CUBE_NUM = 0x775A5A5A


class MemoryType(enum.Enum):
    RT_MEMORY_DEFAULT = 0
    RT_MEMORY_HBM = 2
    RT_MEMORY_DDR = 4
    RT_MEMORY_SPM = 8
    RT_MEMORY_P2P_HBM = 16
    RT_MEMORY_P2P_DDR = 17
    RT_MEMORY_DDR_NC = 32
    RT_MEMORY_TS_4G = 64
    RT_MEMORY_TS = 128
    RT_MEMORY_RESERVED = 256
    RT_MEMORY_L1 = 1 << 16
    RT_MEMORY_L2 = 1 << 17


class MallocPolicy(enum.Enum):
    RT_MEMORY_POLICY_NONE = 0
    RT_MEMORY_POLICY_HUGE_PAGE_FIRST = 1 << 10
    RT_MEMORY_POLICY_HUGE_PAGE_ONLY = 1 << 11
    RT_MEMORY_POLICY_DEFAULT_PAGE_ONLY = 1 << 12
    RT_MEMORY_POLICY_HUGE_PAGE_FIRST_P2P = 1 << 13
    RT_MEMORY_POLICY_HUGE_PAGE_ONLY_P2P = 1 << 14
    RT_MEMORY_POLICY_DEFAULT_PAGE_ONLY_P2P = 1 << 15


class MemcpyKind(enum.Enum):
    RT_MEMCPY_HOST_TO_HOST = 0
    RT_MEMCPY_HOST_TO_DEVICE = 1
    RT_MEMCPY_DEVICE_TO_HOST = 2
    RT_MEMCPY_DEVICE_TO_DEVICE = 3


class MsprofTaskType(enum.Enum):
    MSPROF_TASK_TYPE_AI_CORE = 0
    MSPROF_TASK_TYPE_AI_CPU = 1
    MSPROF_TASK_TYPE_AIV = 2
    MSPROF_TASK_TYPE_MIX_AIC = 4
    MSPROF_TASK_TYPE_MIX_AIV = 5
    MSPROF_TASK_TYPE_INVALID = 11


@dataclass(frozen=True)
class MemorySizes:
    l0a_size: int
    l0b_size: int
    l0c_size: int
    l1_size: int
    ub_size: int
    l2_size: int
    l2_page_num: int
    block_size: int
    bank_size: int
    bank_num: int
    burst_in_one_block: int
    bank_group_num: int


class ProfilingCommandHandle:
    class Type(enum.Enum):
        INIT = 0
        START = 1
        STOP = 2
        FINALIZE = 3
        MODEL_SUBSCRIBE = 4
        MODEL_UNSUBSCRIBE = 5
