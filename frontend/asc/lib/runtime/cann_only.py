"""pyasc's names for parts of CANN that this SDK does not use: its profiler and its simulator."""

from typing import NoReturn

from asc.lib.runtime.session import library
from asc.lib.runtime.support import CoreType, MsprofTaskType, ProfilingCommandHandle
from asc_runtime.acl.errors import UnsupportedError

__all__ = [
    "c2c_ctrl_addr",
    "call_print_interface",
    "current_tick",
    "msprof_task_type",
    "npu_utils",
    "set_pro_switch",
]


def msprof_task_type(core_type: CoreType) -> int:
    kinds = {
        CoreType.VectorCore: MsprofTaskType.MSPROF_TASK_TYPE_AIV,
        CoreType.AiCpu: MsprofTaskType.MSPROF_TASK_TYPE_AI_CPU,
    }
    return kinds.get(CoreType(core_type), MsprofTaskType.MSPROF_TASK_TYPE_AI_CORE).value


def c2c_ctrl_addr() -> int:
    """The address through which an NPU's cores signal each other."""
    return int(library().call("aclrtGetHardwareSyncAddr"))


def current_tick() -> int | None:
    """None, as in pyasc wherever CANN's simulator is not running."""
    return None


def set_pro_switch(
    command_type: ProfilingCommandHandle.Type, device_id: int | None = None, conf: int = 31
) -> NoReturn:
    raise UnsupportedError("set_pro_switch drives CANN's profiler. Run the program under msprof.")


def npu_utils() -> NoReturn:
    raise UnsupportedError("npu_utils is pyasc's own native module. Use asc.acl.")


def call_print_interface(*args: object) -> NoReturn:
    raise UnsupportedError("a launch prints the kernel's output by itself. Remove this call.")
