"""Arrays in a device's global memory."""

import math
import operator
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from asc_runtime.acl.devices import Context, Handle

HUGE_FIRST = 0
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2


class DeviceBuffer(Handle):
    """An array that holds zeros at first. Its `handle` is its address."""

    _DESTROY = "aclrtFree"
    is_device_buffer = True

    def __init__(self, context: Context, shape: int | Iterable[int], dtype: npt.DTypeLike) -> None:
        self.shape = tuple(map(operator.index, shape if isinstance(shape, Iterable) else [shape]))
        self.dtype = np.dtype(dtype)
        if min(self.shape, default=0) < 0 or self.dtype.hasobject:
            raise ValueError(f"a device has no array of {self.dtype} with the shape {self.shape}.")
        self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        size = max(self.nbytes, 1)  # ACL allocates nothing that is empty.
        super().__init__(context, lambda acl: acl.call("aclrtMalloc", size, HUGE_FIRST))
        self._library.call("aclrtMemset", self._handle, size, 0, size)

    @classmethod
    def from_numpy(cls, context: Context, array: npt.ArrayLike) -> Self:
        source = np.asarray(array)
        buffer = cls(context, source.shape, source.dtype)
        buffer.copy_from(source)
        return buffer

    def copy_from(self, array: npt.ArrayLike) -> None:
        """Waits for the device, then overwrites the buffer."""
        array = np.asarray(array)
        if (array.shape, array.dtype) != (self.shape, self.dtype):
            raise ValueError(
                f"the buffer holds {self.dtype} with the shape {self.shape}, and the array"
                f" {array.dtype} with {array.shape}. Convert or reshape the array."
            )
        source = np.ascontiguousarray(array)
        self._copy(self.handle, source.ctypes.data, HOST_TO_DEVICE)

    def to_host(self) -> npt.NDArray[Any]:
        """Waits for the device, then gives a copy."""
        result = np.empty(self.shape, self.dtype)
        self._copy(result.ctypes.data, self.handle, DEVICE_TO_HOST)
        return result

    def _copy(self, target: int, source: int, kind: int) -> None:
        self._context.synchronize()
        if self.nbytes:
            self._library.call("aclrtMemcpy", target, self.nbytes, source, self.nbytes, kind)
