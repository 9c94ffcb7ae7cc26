"""A kernel's parameters, and how its arguments are packed: each aligned to at least 4 bytes."""

import math
import numbers
import operator
import re
import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from asc_catalog.scalars import SCALARS


class Address(NamedTuple):
    """An address in global memory. The argument is an array."""

    name: str
    dtype: str
    scratch: int = 0
    """If it is not 0, the argument is a `Scratch` of these bytes for each block."""


class Scratch(NamedTuple):
    """Memory that a launch supplies by itself, and whose content does not matter."""

    size: int


class Scalar(NamedTuple):
    """A number, by value."""

    name: str
    dtype: str


class Record(NamedTuple):
    """A struct, by value. The argument is its `bytes`."""

    name: str
    size: int
    alignment: int


Parameter: TypeAlias = Address | Scalar | Record


class Interface(NamedTuple):
    """What a launch has to know of a kernel."""

    name: str
    parameters: Sequence[Parameter]
    kernel_type: str = "AIV_ONLY"
    takes_sync_address: bool = False
    """A last parameter follows, for the address through which an NPU's cores signal."""
    prints: bool = False

    @property
    def layout(self) -> "Layout":
        """Of all parameters, the last one too."""
        hidden = [Address(SYNC_ADDRESS, ANY_DTYPE)] * self.takes_sync_address
        return Layout(self.name, [*self.parameters, *hidden])


ANY_DTYPE = "void"
"""Of an address that takes any array."""
SYNC_ADDRESS = "asc_sync_address"
MAX_BLOCKS = 65535
_LEAST_ALIGNMENT = 4
_ADDRESS_BYTES = 8
_FORMATS = {
    "bool": "?",
    "int8": "b",
    "int16": "h",
    "int32": "i",
    "int64": "q",
    "uint8": "B",
    "uint16": "H",
    "uint32": "I",
    "uint64": "Q",
    "float16": "e",
    "bfloat16": "H",
    "float32": "f",
    "float64": "d",
}
SCALAR_DTYPES = frozenset(_FORMATS)
"""Those of the numbers that a kernel can take by value."""


def type_of(parameter: Parameter) -> str:
    """Such as `*float16`, `int32`, or `struct[24/8]` with its size and alignment."""
    if isinstance(parameter, Record):
        return f"struct[{parameter.size}/{parameter.alignment}]"
    if isinstance(parameter, Address) and parameter.scratch:
        return f"scratch[{parameter.scratch}]"
    return f"*{parameter.dtype}" if isinstance(parameter, Address) else parameter.dtype


def parameter_of(name: str, type_: str) -> Parameter:
    """The inverse of `type_of`."""
    if found := re.fullmatch(r"struct\[([1-9]\d{0,5})/([1248]|16|32)\]", type_):
        return Record(name, int(found[1]), int(found[2]))
    if found := re.fullmatch(r"scratch\[([1-9]\d{0,9})\]", type_):
        return Address(name, "uint8", int(found[1]))
    if type_ in SCALAR_DTYPES:
        return Scalar(name, type_)
    if type_.startswith("*") and type_[1:] in (*SCALARS, ANY_DTYPE):
        return Address(name, type_[1:])
    raise ValueError(
        f"the type of '{name}' is {type_!r}. Give a dtype such as int32, * and a dtype for an"
        " array, *void for any array, or struct[SIZE/ALIGNMENT]."
    )


def checked_blocks(kernel: str, blocks: int) -> int:
    if not 1 <= operator.index(blocks) <= MAX_BLOCKS:
        raise ValueError(f"{kernel} is launched with {blocks} blocks. Give 1 to {MAX_BLOCKS}.")
    return blocks


class Layout:
    """Where each argument lies. Addresses are left as zeros, for the launch to fill in."""

    def __init__(self, kernel: str, parameters: Sequence[Parameter]) -> None:
        self._kernel = kernel
        self.parameters = tuple(parameters)
        self.addresses: list[tuple[str, int, int]] = []
        """The name, the position and the offset of each address."""
        self.offsets: list[int] = []
        self._values: list[int] = []
        formats, offset = ["="], 0
        for position, parameter in enumerate(parameters):
            code = _format_of(parameter)
            padding = -offset % alignment_of(parameter)
            formats.append(f"{padding}x{code}")
            self.offsets.append(offset + padding)
            if isinstance(parameter, Address):
                self.addresses.append((parameter.name, position, offset + padding))
            else:
                self._values.append(position)
            offset += padding + struct.calcsize(f"={code}")
        self.size = offset
        self._pack: Callable[..., bytes] = struct.Struct("".join(formats)).pack
        # `struct` would cut a record short, make a bool of anything, and knows no bfloat16.
        self._packs_directly = not any(
            isinstance(each, Record) or each.dtype in ("bool", "bfloat16")
            for each in parameters
            if not isinstance(each, Address)
        )

    def pack(self, args: Sequence[object]) -> bytes:
        """Packs the arguments, or raises an error that names the one at fault."""
        if len(args) != len(self.parameters):
            names = ", ".join(each.name for each in self.parameters)
            raise TypeError(
                f"{self._kernel} takes {len(self.parameters)} arguments ({names}), "
                f"but is given {len(args)}."
            )
        if self._packs_directly:
            try:
                return self._pack(*map(args.__getitem__, self._values))
            except (struct.error, OverflowError, TypeError):
                pass
        return self._pack(*(self._convert(self.parameters[i], args[i]) for i in self._values))

    def _convert(self, parameter: Parameter, value: Any) -> object:
        subject = f"the argument '{parameter.name}' of {self._kernel}"
        if isinstance(parameter, Record):
            if not isinstance(value, bytes) or len(value) != parameter.size:
                raise TypeError(f"{subject} is a struct. Pass its {parameter.size} bytes.")
            return value
        scalar = SCALARS[parameter.dtype]
        if scalar.kind == "float":
            if not hasattr(value, "__float__"):
                raise TypeError(f"{subject} is a {type(value).__name__}. Pass a number.")
            return _round(float(value), scalar.name)
        if scalar.kind == "bool" and not isinstance(value, numbers.Real) and hasattr(value, "item"):
            value = value.item()
        try:
            integer = operator.index(value)
        except TypeError:
            raise TypeError(f"{subject} is a {type(value).__name__}. Pass an integer.") from None
        low, high = scalar.limits
        if not low <= integer <= high:
            wider = scalar.bits < 64 and integer.bit_length() < 64
            cure = "Annotate the parameter as asc.int64." if wider else "Pass one in that range."
            raise OverflowError(
                f"{subject} is {integer}, but {scalar.name} holds {low} to {high}. {cure}"
            )
        return integer


def alignment_of(parameter: Parameter) -> int:
    if isinstance(parameter, Address):
        return _ADDRESS_BYTES
    own = (
        parameter.alignment if isinstance(parameter, Record) else SCALARS[parameter.dtype].bits // 8
    )
    return max(own, _LEAST_ALIGNMENT)


def pack_scalar(value: float, dtype: str) -> bytes:
    """A number that is known to fit, as it lies in memory."""
    is_float = SCALARS[dtype].kind == "float"
    return struct.pack(f"={_FORMATS[dtype]}", _round(value, dtype) if is_float else value)


def unpack_scalar(data: bytes, dtype: str) -> Any:
    if dtype == "bfloat16":  # The upper half of a float32.
        data, dtype = bytes(2) + data, "float32"
    return struct.unpack(f"={_FORMATS[dtype]}", data)[0]


def _format_of(parameter: Parameter) -> str:
    """Its code for `struct`."""
    if isinstance(parameter, Address):
        return f"{_ADDRESS_BYTES}x"
    return f"{parameter.size}s" if isinstance(parameter, Record) else _FORMATS[parameter.dtype]


def _round(value: float, dtype: str) -> float | int:
    """What `struct` packs for a float. One that is too large becomes infinite, as in C."""
    if dtype == "bfloat16":
        import ml_dtypes  # It is slow to import, and few kernels need it.

        return int(ml_dtypes.bfloat16(value).view("uint16"))
    try:
        struct.pack(f"={_FORMATS[dtype]}", value)
    except OverflowError:
        return math.copysign(math.inf, value)
    return value
