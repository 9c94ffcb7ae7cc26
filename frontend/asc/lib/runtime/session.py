"""The device and the stream that the process uses, and the chip that it compiles for."""

import ctypes
from typing import Any

from asc.lib.runtime.support import DeviceInfoType, DeviceModuleType, Stream
from asc.runtime import config
from asc_runtime.acl.errors import AclError, UnsupportedError
from asc_runtime.acl.library import Library
from asc_runtime.acl.session import Session, session

__all__ = [
    "acl_finalize",
    "acl_init",
    "check_device_handle",
    "create_stream",
    "current_device",
    "current_platform",
    "current_stream",
    "default_device",
    "destroy_stream",
    "device_count",
    "device_info",
    "get_soc_version",
    "is_available",
    "is_initialized",
    "is_model",
    "reset_device",
    "set_device",
    "set_soc_version",
    "synchronize",
    "synchronize_device",
    "use_model",
    "use_npu",
]


def _session() -> Session:
    return session(config.current_backend().target)


def library() -> Library:
    """ACL, with a device set."""
    _session().enter()
    return _session().library


def use_model(custom_lib_prefix: str | None = None) -> None:
    config.set_platform(config.Backend.Model, current_platform())


def use_npu(custom_lib_prefix: str | None = None) -> None:
    config.set_platform(config.Backend.NPU)


def is_model() -> bool:
    return config.current_backend() is config.Backend.Model


def set_soc_version(soc_verison: config.Platform) -> None:
    """The parameter's name is spelled as in pyasc."""
    config.set_platform(config.current_backend(), soc_verison)


def get_soc_version() -> config.Platform:
    return config.Platform(current_platform())


def current_platform() -> str:
    """The name of the chip that kernels are compiled for."""
    return config.current_soc().name


def is_initialized() -> bool:
    return _session().device is not None


def is_available() -> bool:
    try:
        library()
    except AclError:
        return False
    return True


def acl_init() -> None:
    _session().enter()


def acl_finalize() -> None:
    _session().close()


def check_device_handle(device_id: object) -> None:
    if not isinstance(device_id, int) or device_id < 0:
        raise RuntimeError(f"the device is {device_id!r}. Give an integer of 0 or more.")


def default_device() -> int:
    return 0


def current_device() -> int:
    return _session().enter()


def device_count() -> int:
    return int(_session().library.call("aclrtGetDeviceCount"))


def device_info(
    module_type: DeviceModuleType, info_type: DeviceInfoType, device_id: int | None = None
) -> int:
    """Only the numbers of cores are known."""
    soc = config.current_soc()
    counts = {
        (DeviceModuleType.RT_MODULE_TYPE_AICORE, DeviceInfoType.INFO_TYPE_CORE_NUM): soc.cube_cores,
        (DeviceModuleType.RT_MODULE_TYPE_AICORE, DeviceInfoType.INFO_TYPE_CUBE_NUM): soc.cube_cores,
        (
            DeviceModuleType.RT_MODULE_TYPE_VECTOR_CORE,
            DeviceInfoType.INFO_TYPE_CORE_NUM,
        ): soc.vector_cores,
    }
    if (module_type, info_type) not in counts:
        raise UnsupportedError(f"device_info knows only the numbers of cores, and not {info_type}.")
    return counts[module_type, info_type]


def set_device(device_id: int) -> None:
    check_device_handle(device_id)
    _session().set_device(device_id)


def reset_device(device_id: int | None = None) -> None:
    _session().reset(_session().device or 0 if device_id is None else device_id)


def create_stream(priority: int = 0) -> Stream:
    return Stream(library().call("aclrtCreateStream"))


def destroy_stream(stream_handle: Stream | None) -> None:
    if stream_handle is not None:
        _session().destroy_stream(address_of(stream_handle))


def current_stream(device_id: int | None = None) -> Stream:
    """The stream that a launch uses when it names none."""
    return Stream(_session().stream(device_id))


def synchronize(stream_handle: Stream | None = None, timeout: int = 0) -> None:
    """Waits for the launches on a stream, for at most `timeout` milliseconds if that is not 0."""
    stream = address_of(stream_handle or current_stream())
    if timeout > 0:
        library().call("aclrtSynchronizeStreamWithTimeout", stream, timeout)
    else:
        library().call("aclrtSynchronizeStream", stream)


def synchronize_device() -> None:
    library().call("aclrtSynchronizeDevice")


def address_of(pointer: Any) -> int:
    """A number, or any pointer or array of ctypes, as a number."""
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0
