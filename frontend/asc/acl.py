"""Devices, streams and buffers, as context managers, on an NPU or on the CPU model."""

from asc_runtime.acl.buffers import DeviceBuffer
from asc_runtime.acl.devices import Acl, Context, Device, Event, Stream
from asc_runtime.acl.errors import (
    AclError,
    AclTimeoutError,
    ClosedError,
    DeviceError,
    InvalidArgumentError,
    KernelFaultError,
    LibraryError,
    OutOfMemoryError,
    UnsupportedError,
)
from asc_runtime.acl.kernels import Kernel

__all__ = [
    "Acl",
    "AclError",
    "AclTimeoutError",
    "ClosedError",
    "Context",
    "Device",
    "DeviceBuffer",
    "DeviceError",
    "Event",
    "InvalidArgumentError",
    "Kernel",
    "KernelFaultError",
    "LibraryError",
    "OutOfMemoryError",
    "Stream",
    "UnsupportedError",
]
