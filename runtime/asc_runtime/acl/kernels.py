"""A kernel of a binary that is loaded on a device."""

import ctypes
from typing import Any, Literal

from asc_runtime import abi
from asc_runtime.acl.buffers import DeviceBuffer
from asc_runtime.acl.devices import Context, Handle, Stream

Cores = Literal["vector", "cube", "mixed"]
MAGIC = {"mixed": 0x43554245, "vector": 0x41415246, "cube": 0x41494343}
"""What tells the loader which kind of core a binary is for."""
_OPTION_MAGIC = 2
_NUMBER_DTYPES = {bool: "bool", int: "int32", float: "float32"}


def cores_of(kernel_type: str) -> Cores:
    """As the loader sees it, every kernel whose cores can signal is mixed."""
    cores: dict[str, Cores] = {"AIV_ONLY": "vector", "AIC_ONLY": "cube"}
    return cores.get(kernel_type, "mixed")


class LoadOptions(ctypes.Structure):
    """An `aclrtBinaryLoadOptions` with one option, and that option after it."""

    _fields_ = (
        ("options", ctypes.c_void_p),
        ("count", ctypes.c_size_t),
        ("type", ctypes.c_int32),
        ("value", ctypes.c_uint32 * 4),
    )

    def __init__(self, magic: int) -> None:
        super().__init__(None, 1, _OPTION_MAGIC, (magic,))
        self.options = ctypes.addressof(self) + LoadOptions.type.offset


class Kernel(Handle):
    _DESTROY = "aclrtBinaryUnLoad"

    def __init__(self, context: Context, binary: bytes, name: str, cores: Cores = "vector") -> None:
        if cores not in MAGIC:
            raise ValueError(f"cores is {cores!r}. Give one of: {', '.join(MAGIC)}.")
        options = LoadOptions(MAGIC[cores])
        self._binary, self.name = bytes(binary), name  # ACL may read it until it is unloaded.
        super().__init__(
            context,
            "aclrtBinaryLoadFromData",
            self._binary,
            len(self._binary),
            ctypes.addressof(options),
        )
        try:
            self._function = self._library.call(
                "aclrtBinaryGetFunction", self._handle, name.encode()
            )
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
        self._open().call(
            "aclrtLaunchKernelWithHostArgs",
            *(self._function, abi.checked_blocks(self.name, blocks), stream.handle, None),
            *(packed, len(packed), None, 0),
        )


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
