"""Finds the element type and the memory of NumPy, PyTorch and DLPack arrays, with no copy."""

import ctypes
import mmap
import sys
from typing import Any, NamedTuple

from asc_catalog.scalars import SCALARS
from asc_runtime.abi import Scratch
from asc_runtime.tensor_lists import is_tensor_list

_DLPACK_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_DLPACK_BOOL = 6
# The host's own memory, and that which CUDA and ROCm have pinned.
_DLPACK_HOST_DEVICES = (1, 3, 11)

_known_dtypes: dict[object, str] = {}


class Loan(NamedTuple):
    """An array's memory, which stays in place while `owner` lives."""

    address: int
    size: int
    writable: bool
    owner: object


def array_dtype(obj: Any) -> str | None:
    """The name of an array's element type, or None if `obj` is no array.

    A type that kernels cannot take keeps its library's name, which is not one of the catalog's.
    A list of arrays stands for the words that describe it.
    """
    if not hasattr(obj, "__dlpack__") and not hasattr(obj, "is_device_buffer"):
        return "uint64" if is_tensor_list(obj) else None
    dtype = getattr(obj, "dtype", None)
    try:
        return _known_dtypes[dtype]
    except (KeyError, TypeError):
        pass
    if not any(base.__module__ in ("numpy", "torch") for base in type(dtype).__mro__):
        code, bits = _describe(_export(obj))[-2:]
        return "bool" if code == _DLPACK_BOOL else f"{_DLPACK_KINDS.get(code, 'opaque')}{bits}"
    # NumPy spells a foreign byte order as '>f4', so such an array is never taken for a native one.
    name = str(dtype).removeprefix("torch.")
    if name in SCALARS:
        _known_dtypes[dtype] = name
    return name


def borrow(array: Any, name: str) -> Loan:
    """The memory of an argument that is in the host's, or else an error."""
    subject = f"the argument '{name}'"
    if array is None:
        return Loan(0, 0, writable=False, owner=None)
    if isinstance(array, Scratch):
        memory = mmap.mmap(-1, max(array.size, 1), mmap.MAP_PRIVATE)
        return Loan(ctypes.addressof(ctypes.c_char.from_buffer(memory)), array.size, True, memory)
    torch = sys.modules.get("torch")
    if torch and isinstance(array, torch.Tensor):
        if not array.is_cpu:
            cure = ", or call set_platform(Backend.NPU)" if array.device.type == "npu" else ""
            raise ValueError(f"{subject} is on {array.device}. Pass `{name}.cpu()`{cure}.")
        check_dense(array, name)
        return Loan(array.data_ptr(), array.nbytes, writable=True, owner=array)
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(array, numpy.ndarray):
        if not array.flags.c_contiguous:
            raise _not_contiguous(subject, f"`numpy.ascontiguousarray({name})`")
        return Loan(array.ctypes.data, array.nbytes, array.flags.writeable, array)
    if hasattr(array, "is_device_buffer"):
        from asc_runtime.acl.library import model_library

        if array.place[0] is not model_library():
            raise ValueError(f"{subject} is on an NPU. Call set_platform(Backend.NPU).")
        return Loan(array.handle, array.nbytes, writable=True, owner=array)
    if not hasattr(array, "__dlpack__"):
        raise TypeError(
            f"{subject} is a {type(array).__name__}. Pass a NumPy, PyTorch or DLPack array."
        )
    capsule = _export(array)
    address, size, writable, contiguous, device, _, _ = _describe(capsule)
    if device not in _DLPACK_HOST_DEVICES:
        raise ValueError(f"{subject} is not in the host's memory. Copy it to the CPU first.")
    if not contiguous:
        raise _not_contiguous(subject, "a contiguous copy")
    return Loan(address, size, writable, capsule)


def check_dense(tensor: Any, name: str) -> None:
    """Raises unless the memory of a PyTorch tensor holds its values, in order."""
    subject = f"the argument '{name}'"
    if tensor.layout is not sys.modules["torch"].strided:
        raise ValueError(f"{subject} is not a dense tensor. Pass `{name}.to_dense()`.")
    if tensor.is_neg():
        raise ValueError(f"{subject} is a negated view. Pass `{name}.resolve_neg()`.")
    if not tensor.is_contiguous():
        raise _not_contiguous(subject, f"`{name}.contiguous()`")


def _not_contiguous(subject: str, cure: str) -> ValueError:
    return ValueError(
        f"{subject} is not contiguous in row-major order, as a kernel takes it to be. Pass {cure}."
    )


def _export(array: Any) -> object:
    try:
        return array.__dlpack__(max_version=(1, 0))
    except TypeError:  # It is older than DLPack 1.
        return array.__dlpack__()


def _describe(capsule: object) -> tuple[int, int, bool, bool, int, int, int]:
    from asc_runtime.native import _launch  # Emitting needs no native code.

    return _launch.describe_dlpack(capsule)
