"""Calls the aclnn functions of a library, as a C program would."""

import ctypes
from ctypes import byref, c_double, c_int64, c_uint64, c_void_p

import numpy as np

from asc import acl

DTYPES = {"float32": 0, "float16": 1, "int8": 2, "int32": 3, "int64": 9, "float64": 11, "bool": 12}
ARRAYS = {
    int: ("Int", ctypes.c_int64),
    float: ("Float", ctypes.c_float),
    bool: ("Bool", ctypes.c_bool),
}
ND = 2


class Refusal(Exception):
    """Its text is the status, and the message."""


def dims(values):
    return (c_int64 * len(values))(*values)


class Caller:
    """An array is a tensor, a NumPy scalar an aclScalar, a list a list, and a tuple an array."""

    def __init__(self, path, context):
        self.library, self.context = ctypes.CDLL(str(path)), context
        self.library.aclGetRecentErrMsg.restype = ctypes.c_char_p
        self._copies = []

    def __call__(self, name, *arguments):
        """Runs both phases, and copies each array back."""
        self.run(name, *self.prepare(name, *arguments))
        self.copy_back()

    def copy_back(self):
        self.check(self.library.aclrtSynchronizeDevice())
        while self._copies:
            base, buffer = self._copies.pop()
            base[...] = buffer.to_host()

    def prepare(self, name, *arguments):
        size, executor = c_uint64(), c_void_p()
        function = getattr(self.library, f"aclnn{name}GetWorkspaceSize")
        self.check(function(*map(self.handle, arguments), byref(size), byref(executor)))
        return size.value, executor

    def run(self, name, size, executor):
        workspace = acl.DeviceBuffer(self.context, size, np.uint8)
        function = getattr(self.library, f"aclnn{name}")
        self.check(function(c_void_p(workspace.handle), c_uint64(size), executor, None))

    def check(self, status):
        if status:
            raise Refusal(f"{status} {self.library.aclGetRecentErrMsg().decode()}")

    def handle(self, value):
        if isinstance(value, np.ndarray):
            return self._tensor(value)
        if isinstance(value, np.generic):
            return self._create("Scalar", value.tobytes(), DTYPES[value.dtype.name])
        if isinstance(value, list):
            items = (c_void_p * len(value))(*map(self.handle, value))
            kind = "TensorList" if isinstance(value[0], np.ndarray) else "ScalarList"
            return self._create(kind, items, c_uint64(len(value)))
        if isinstance(value, tuple):
            kind, element = ARRAYS[type(value[0])]
            return self._create(
                f"{kind}Array", (element * len(value))(*value), c_uint64(len(value))
            )
        return {int: c_int64, float: c_double}.get(type(value), lambda same: same)(value)

    def _tensor(self, view):
        base = view if view.base is None else view.base
        buffer = acl.DeviceBuffer.from_numpy(self.context, base)
        self._copies.append((base, buffer))
        strides = dims([each // view.itemsize for each in view.strides])
        offset = c_int64((view.ctypes.data - base.ctypes.data) // view.itemsize)
        shape, storage = ((dims(each.shape), c_uint64(each.ndim)) for each in (view, base))
        described = (*shape, DTYPES[view.dtype.name], strides, offset, ND, *storage)
        return self._create("Tensor", *described, c_void_p(buffer.handle))

    def _create(self, kind, *arguments):
        function = getattr(self.library, f"aclCreate{kind}")
        function.restype = c_void_p
        return c_void_p(function(*arguments))
