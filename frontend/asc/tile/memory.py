"""Tensors in global memory, and the loads and stores of their tiles."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from asc.errors import Refusal
from asc.language.core.dtype import DataType, bool_, int64, uint8
from asc.language.core.ir_value import GlobalAddress, PlainValue
from asc.language.semantics import semantics
from asc.tile.shapes import as_matrix, transpose
from asc.tile.value import Tile, add_op, checked_dtype, checked_shape, describe, retyped
from asc_catalog.scalars import SCALARS

_ADDED = ("int8", "int16", "int32", "float16", "bfloat16", "float32")


class Tensor(NamedTuple):
    """An array in global memory. Its lengths and strides, in elements, may be run-time values."""

    address: GlobalAddress
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    is_dense: bool

    @property
    def dtype(self) -> DataType:
        return self.address.dtype


def _integers(values: Any, name: str) -> tuple[Any, ...]:
    listed = tuple(values) if isinstance(values, tuple | list) else (values,)
    for each in listed:
        if not (type(each) is int or (isinstance(each, PlainValue) and each.dtype.is_int())):
            raise Refusal(f"one of the {name} is {describe(each)}. Give integers.")
    return listed


def _is_one(number: Any) -> bool:
    return type(number) is int and number == 1


def _wide_product(left: Any, right: Any) -> Any:
    """A tensor may have more elements than an int32 counts."""
    if _is_one(left) or _is_one(right):
        return right if _is_one(left) else left
    if isinstance(left, PlainValue):
        return left.cast(int64) * right
    return right.cast(int64) * left if isinstance(right, PlainValue) else left * right


def tensor(
    address: GlobalAddress, shape: int | Sequence[int], strides: Sequence[int] | None = None
) -> Tensor:
    """The array at `address`. With no `strides`, it is contiguous in row-major order."""
    if not isinstance(address, GlobalAddress):
        raise Refusal(f"a tensor starts at an array argument, and not at {describe(address)}.", 0)
    checked_dtype(address.dtype)
    lengths = _integers(shape, "lengths")
    if not lengths or any(type(each) is int and each < 0 for each in lengths):
        raise Refusal("a tensor has one axis or more, and no negative length.", 1)
    steps = [1] if strides is None else [*_integers(strides, "strides")]
    for length in lengths[:0:-1] if strides is None else ():
        steps.insert(0, _wide_product(steps[0], length))
    if len(steps) != len(lengths):
        raise Refusal(f"there are {len(steps)} strides for {len(lengths)} axes. Give one each.", 2)
    return Tensor(address, lengths, tuple(steps), strides is None)


class _Matrix(NamedTuple):
    """As the ops take it."""

    address: GlobalAddress
    rows: Any
    columns: Any
    row_stride: Any
    column_stride: Any
    first_row: Any
    first_column: Any

    @property
    def is_transposed(self) -> bool:
        return _is_one(self.row_stride) and not _is_one(self.column_stride)

    def transposed(self) -> "_Matrix":
        return _Matrix(*(self[each] for each in (0, 2, 1, 4, 3, 6, 5)))


def _matrix(source: Any, offsets: Any, rank: int) -> _Matrix:
    """The tile runs along the tensor's last axes. Each axis before those is indexed."""
    if not isinstance(source, Tensor):
        raise Refusal(
            f"this takes a tl.tensor(address, shape), and is given {describe(source)}.", 0
        )
    starts = _integers(offsets, "offsets")
    if len(starts) != len(source.shape) or rank > len(starts):
        raise Refusal(
            f"the tensor has {len(source.shape)} axes, with {len(starts)} offsets and a tile of"
            f" {rank} axes. Give an offset for each axis, and a tile with no more.",
            1,
        )
    if any(type(each) is int and each < 0 for each in starts):
        raise Refusal("an offset is negative. Start at 0, and mask what you do not want.", 1)
    axes = [*zip(source.shape, source.strides, starts, strict=True)]
    rows, columns = ([(1, 0, 0)] * 2 + axes[len(axes) - rank :])[-2:]
    address, height = source.address, rows[0]
    for length, stride, index in axes[: len(axes) - rank]:
        address += _wide_product(index, stride)
        height *= (index >= 0) & (index < length)
    address = address.reinterpret_cast(uint8) if address.dtype is bool_ else address
    return _Matrix(
        address, height, columns[0], rows[1], columns[1] if rank else 1, rows[2], columns[2]
    )


def load(source: Tensor, offsets: Any, shape: int | Sequence[int], pad: Any = 0) -> Tile:
    """The tile of a constant `shape` at `offsets`. Outside the tensor it holds `pad`."""
    lengths = checked_shape(shape)
    matrix = _matrix(source, offsets, len(lengths))
    dtype = matrix.address.dtype
    if isinstance(pad, float) and math.isinf(pad) and source.dtype.is_int():
        pad = SCALARS[dtype.name].limits[pad > 0]
    if dtype.sizeof() in (1, 8) and (isinstance(pad, PlainValue) or (dtype is int64 and pad)):
        raise Refusal(
            f"a tile of {source.dtype} is padded with {'0' if dtype is int64 else 'a constant'}."
        )
    is_turned = matrix.is_transposed and dtype is not int64
    rows, columns = (1, 1, *lengths)[-2:]
    made = add_op(
        "Load",
        [*(matrix.transposed() if is_turned else matrix), (pad, dtype)],
        dtype,
        (columns, rows) if is_turned else (rows, columns),
        dense=source.is_dense,
    )
    made = transpose(made) if is_turned else made
    return (made if len(lengths) == 2 else retyped(made, dtype, lengths)).to(source.dtype)


def _store(target: Tensor, offsets: Any, tile: Any, *, adds: bool) -> None:
    if not isinstance(tile, Tile):
        raise Refusal(f"this stores a tile, and is given {describe(tile)}. See tl.full.", 2)
    matrix = _matrix(target, offsets, len(tile.shape))
    if tile.dtype is not target.dtype:
        raise Refusal(
            f"the tensor holds {target.dtype}, and this is {describe(tile)}. Convert it with"
            f" .to(asc.{'bool_' if target.dtype is bool_ else target.dtype}).",
            2,
        )
    if adds and tile.dtype.name not in _ADDED:
        raise Refusal(f"the chip adds no {tile.dtype} to global memory, only {', '.join(_ADDED)}.")
    stored = as_matrix(tile).to(matrix.address.dtype)
    if matrix.is_transposed and stored.dtype is not int64:
        matrix, stored = matrix.transposed(), transpose(stored)
    attributes = {"dense": target.is_dense, "adds": adds}
    semantics("asc.tile").tile_op("Store", [*matrix, stored], None, attributes)


def store(target: Tensor, offsets: Any, tile: Tile) -> None:
    """Writes the part of the tile that lies inside the tensor."""
    _store(target, offsets, tile, adds=False)


def atomic_add(target: Tensor, offsets: Any, tile: Tile) -> None:
    """Adds the part of the tile that lies inside the tensor. Any blocks may do so at once."""
    _store(target, offsets, tile, adds=True)
