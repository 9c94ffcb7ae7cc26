"""Loads an ACL library, and calls its functions."""

import ctypes
import functools
import os
from ctypes import c_char_p, c_float, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

from asc_runtime.acl.errors import InvalidArgumentError, LibraryError, error_for
from asc_runtime.installation import MODEL_LIBRARY, NATIVE, not_built

_MODEL_LIBRARY = NATIVE / MODEL_LIBRARY
_CANN_LIBRARY = "libascendcl.so"


class _Out:
    """A parameter through which a function gives its result."""

    def __init__(self, type_: Any) -> None:
        self.type = type_


_INTEGERS = (c_int32, c_uint32, c_size_t)
_HANDLE = _Out(c_void_p)
_COPY = (c_void_p, c_size_t, c_void_p, c_size_t, c_int32)
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "aclInit": (c_char_p,),
    "aclFinalize": (),
    "aclrtGetDeviceCount": (_Out(c_uint32),),
    "aclrtSetDevice": (c_int32,),
    "aclrtResetDevice": (c_int32,),
    "aclrtSynchronizeDevice": (),
    "aclrtGetHardwareSyncAddr": (_HANDLE,),
    "aclrtCreateContext": (_HANDLE, c_int32),
    "aclrtDestroyContext": (c_void_p,),
    "aclrtGetCurrentContext": (_HANDLE,),
    "aclrtSetCurrentContext": (c_void_p,),
    "aclrtCreateStream": (_HANDLE,),
    "aclrtDestroyStream": (c_void_p,),
    "aclrtSynchronizeStream": (c_void_p,),
    "aclrtSynchronizeStreamWithTimeout": (c_void_p, c_int32),
    "aclrtStreamWaitEvent": (c_void_p, c_void_p),
    "aclrtCreateEvent": (_HANDLE,),
    "aclrtDestroyEvent": (c_void_p,),
    "aclrtRecordEvent": (c_void_p, c_void_p),
    "aclrtSynchronizeEvent": (c_void_p,),
    "aclrtEventElapsedTime": (_Out(c_float), c_void_p, c_void_p),
    "aclrtMalloc": (_HANDLE, c_size_t, c_int32),
    "aclrtFree": (c_void_p,),
    "aclrtMemcpy": _COPY,
    "aclrtMemset": (c_void_p, c_size_t, c_int32, c_size_t),
    "aclrtBinaryLoadFromData": (c_char_p, c_size_t, c_void_p, _HANDLE),
    "aclrtBinaryGetFunction": (c_void_p, c_char_p, _HANDLE),
    "aclrtBinaryUnLoad": (c_void_p,),
    "aclmodelStartProfiling": (c_char_p, c_size_t),
    "aclmodelStopProfiling": (_Out(c_char_p),),
    "aclrtLaunchKernelWithHostArgs": (
        *(c_void_p, c_uint32, c_void_p, c_void_p),
        *(c_char_p, c_size_t, c_void_p, c_size_t),
    ),
}


class Library:
    """It is never unloaded, since its threads outlive the interpreter."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._library = ctypes.CDLL(path)

    def call(self, name: str, *args: Any) -> Any:
        """Raises if the status is not zero. Returns what the function gives through a pointer."""
        given, result, arguments = iter(args), None, []
        for each in _PROTOTYPES[name]:
            if isinstance(each, _Out):
                arguments.append(ctypes.byref(result := each.type()))
            else:
                arguments.append(converted := each(value := next(given)))
                if each in _INTEGERS and converted.value != value:  # ctypes cuts it short.
                    raise InvalidArgumentError(f"{name} is given {value}, which is out of range.")
        if status := self._find(name)(*arguments):
            raise error_for(name, status, self.text("aclGetRecentErrMsg"))
        return None if result is None else result.value

    def text(self, name: str) -> str | None:
        """Calls a function that returns a string."""
        function = self._find(name)
        function.restype = c_char_p
        found: bytes | None = function()
        return found.decode(errors="replace").strip() if found else None

    def _find(self, name: str) -> Any:
        try:
            return getattr(self._library, name)
        except AttributeError:
            raise LibraryError(
                f"{self.path} has no function {name}. Install a later CANN."
            ) from None


@functools.cache
def load(path: str) -> Library:
    try:
        return Library(path)
    except OSError as error:
        raise LibraryError(f"cannot load {path}: {error}.") from None


def model_path() -> str:
    if not _MODEL_LIBRARY.is_file():
        raise LibraryError(not_built(_MODEL_LIBRARY))
    return str(_MODEL_LIBRARY)


def model_library() -> Library:
    return load(model_path())


def cann_library() -> Library:
    """The one in `ASCEND_HOME_PATH`, or else the one that the system's loader finds."""
    home = os.environ.get("ASCEND_HOME_PATH")
    try:
        return load(f"{home}/lib64/{_CANN_LIBRARY}" if home else _CANN_LIBRARY)
    except LibraryError as error:
        raise LibraryError(
            f"{error} An NPU needs CANN: install it, and source its set_env.sh, which sets"
            " ASCEND_HOME_PATH."
        ) from None
