"""Loads a binary on a device, and launches its kernels."""

import ctypes
from typing import Any, Literal

from asc_runtime import abi
from asc_runtime.acl.buffers import DeviceBuffer
from asc_runtime.acl.devices import Context, Handle, Stream
from asc_runtime.acl.library import Library

Cores = Literal["vector", "cube", "mixed"]
MAGIC = {"mixed": 0x43554245, "vector": 0x41415246, "cube": 0x41494343}
"""What tells the loader which kind of core a binary is for."""
_OPTION_MAGIC = 2
_NUMBER_DTYPES = {bool: "bool", int: "int32", float: "float32"}


def cores_of(kernel_type: str) -> Cores:
    """As the loader sees it, every kernel whose cores can signal is mixed."""
    cores: dict[str, Cores] = {"AIV_ONLY": "vector", "AIC_ONLY": "cube"}
    return cores.get(kernel_type, "mixed")


class _LoadOptions(ctypes.Structure):
    """An `aclrtBinaryLoadOptions` with one option, and that option after it."""

    _fields_ = (
        ("options", ctypes.c_void_p),
        ("count", ctypes.c_size_t),
        ("type", ctypes.c_int32),
        ("value", ctypes.c_uint32 * 4),
    )

    def __init__(self, magic: int) -> None:
        super().__init__(None, 1, _OPTION_MAGIC, (magic,))
        self.options = ctypes.addressof(self) + _LoadOptions.type.offset


def load_binary(library: Library, binary: bytes, magic: int) -> int:
    """ACL may read the binary until it is unloaded, so the caller keeps it."""
    options = _LoadOptions(magic)
    return int(
        library.call("aclrtBinaryLoadFromData", binary, len(binary), ctypes.addressof(options))
    )


def find_function(library: Library, loaded: int, name: str) -> int:
    return int(library.call("aclrtBinaryGetFunction", loaded, name.encode()))


def launch_function(
    library: Library, function: int, blocks: int, stream: int, arguments: bytes
) -> None:
    """With no launch attributes and no placeholders."""
    call = function, blocks, stream, None, arguments, len(arguments), None, 0
    library.call("aclrtLaunchKernelWithHostArgs", *call)


class Kernel(Handle):
    _DESTROY = "aclrtBinaryUnLoad"

    def __init__(self, context: Context, binary: bytes, name: str, cores: Cores = "vector") -> None:
        if cores not in MAGIC:
            raise ValueError(f"cores is {cores!r}. Give one of: {', '.join(MAGIC)}.")
        self._binary, self.name = bytes(binary), name
        super().__init__(context, lambda acl: load_binary(acl, self._binary, MAGIC[cores]))
        try:
            self._function = find_function(self._library, self._handle, name)
        except BaseException:
            self.close()
            raise

    def launch(self, blocks: int, stream: Stream, *args: Any) -> None:
        """Queues the kernel on a stream, and does not wait for it.

        An `int` is an int32 and a `float` a float32. For another type, pass a NumPy scalar.
        """
        described = [_describe(str(number), each) for number, each in enumerate(args)]
        layout = abi.Layout(self.name, [parameter for parameter, _ in described])
        packed = layout.pack([value for _, value in described])
        blocks = abi.checked_blocks(self.name, blocks)
        launch_function(self._open(), self._function, blocks, stream.handle, packed)


def _describe(name: str, value: Any) -> tuple[abi.Parameter, object]:
    if isinstance(value, DeviceBuffer):
        return abi.Scalar(name, "uint64"), value.handle
    if hasattr(value, "struct_alignment"):
        return abi.Record(name, value.struct_size, value.struct_alignment), value.pack()
    if dtype := _NUMBER_DTYPES.get(type(value)):
        return abi.Scalar(name, dtype), value
    if getattr(value, "shape", None) == () and str(value.dtype) in abi.SCALAR_DTYPES:
        return abi.Scalar(name, str(value.dtype)), value
    raise TypeError(
        f"the argument {name} is a {type(value).__name__}. Pass a DeviceBuffer, a number or a"
        " Struct."
    )
