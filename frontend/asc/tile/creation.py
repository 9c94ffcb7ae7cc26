"""Tiles that come from no memory."""

from collections.abc import Sequence

from asc.errors import Refusal
from asc.language.core.dtype import DataType, bool_, float32, int32
from asc.language.core.ir_value import PlainValue
from asc.tile.value import Tile, add_op, checked_dtype, checked_shape, describe
from asc_catalog.scalars import SCALARS

_FILLED_AS = {"int8": "float16", "uint8": "float16", "int64": "int32"}


def full(shape: int | Sequence[int], value: float, dtype: DataType | None = None) -> Tile:
    """By default its dtype is the value's own."""
    lengths = checked_shape(shape)
    if dtype is None:
        own = {bool: bool_, int: int32}.get(type(value), float32)
        dtype = getattr(value, "dtype", own)
    if (name := checked_dtype(dtype).name) in _FILLED_AS:
        least, most = SCALARS["int32" if name == "int64" else name].limits
        if type(value) in (int, float) and not least <= value <= most:
            raise Refusal(f"a tile of {name} is filled with {least} to {most}, and not {value}.", 1)
        return full(lengths, value, DataType(_FILLED_AS[name])).to(dtype)
    number = (value != 0, float32) if dtype is bool_ else (value, dtype)
    return add_op("Full", [number], dtype, lengths)


def zeros(shape: int | Sequence[int], dtype: DataType = float32) -> Tile:
    return full(shape, 0, dtype)


def arange(start: int, stop: int | None = None) -> Tile:
    """The int32s of `range(start, stop)`. For a run-time start, add it to `arange(length)`."""
    first, end = (0, start) if stop is None else (start, stop)
    for each in (first, end):
        if isinstance(each, PlainValue):  # type: ignore[unreachable]
            raise Refusal(f"arange is given {describe(each)}. Write start + tl.arange(length).")
    numbers = add_op("Arange", [], int32, checked_shape(end - first))
    return numbers + first if first else numbers
