"""A kernel's parameters, and how its arguments are packed: each aligned to at least 4 bytes."""

import math
import numbers
import operator
import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from asc_catalog.scalars import SCALARS


class Address(NamedTuple):
    """An address in global memory. The argument is an array."""

    name: str
    dtype: str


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


def checked_blocks(kernel: str, blocks: int) -> int:
    if not 1 <= operator.index(blocks) <= MAX_BLOCKS:
        raise ValueError(f"{kernel} is launched with {blocks} blocks. Give 1 to {MAX_BLOCKS}.")
    return blocks


class Layout:
    """Where each argument lies. Addresses are left as zeros, for the launch to fill in."""

    def __init__(self, kernel: str, parameters: Sequence[Parameter]) -> None:
        self._kernel = kernel
        self._parameters = tuple(parameters)
        self.addresses: list[tuple[str, int, int]] = []
        """The name, the position and the offset of each address."""
        self._values: list[int] = []
        formats, offset = ["="], 0
        for position, parameter in enumerate(parameters):
            code, alignment = _format_of(parameter)
            padding = -offset % max(alignment, _LEAST_ALIGNMENT)
            formats.append(f"{padding}x{code}")
            if isinstance(parameter, Address):
                self.addresses.append((parameter.name, position, offset + padding))
            else:
                self._values.append(position)
            offset += padding + struct.calcsize(f"={code}")
        self._pack: Callable[..., bytes] = struct.Struct("".join(formats)).pack
        # `struct` would cut a record short, make a bool of anything, and knows no bfloat16.
        self._packs_directly = not any(
            isinstance(each, Record) or each.dtype in ("bool", "bfloat16")
            for each in parameters
            if not isinstance(each, Address)
        )

    def pack(self, args: Sequence[object]) -> bytes:
        """Packs the arguments, or raises an error that names the one at fault."""
        if len(args) != len(self._parameters):
            names = ", ".join(each.name for each in self._parameters)
            raise TypeError(
                f"{self._kernel} takes {len(self._parameters)} arguments ({names}), "
                f"but is given {len(args)}."
            )
        if self._packs_directly:
            try:
                return self._pack(*map(args.__getitem__, self._values))
            except (struct.error, OverflowError, TypeError):
                pass
        return self._pack(*(self._convert(self._parameters[i], args[i]) for i in self._values))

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


def _format_of(parameter: Parameter) -> tuple[str, int]:
    """Its code for `struct`, and its alignment."""
    if isinstance(parameter, Address):
        return f"{_ADDRESS_BYTES}x", _ADDRESS_BYTES
    if isinstance(parameter, Record):
        return f"{parameter.size}s", parameter.alignment
    return _FORMATS[parameter.dtype], SCALARS[parameter.dtype].bits // 8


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
