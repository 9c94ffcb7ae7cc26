"""Reductions of a tile along an axis, or along all. What a load has padded takes part."""

import math

from asc.errors import Refusal
from asc.language.core.dtype import float16, float32, int32
from asc.tile.elementwise import computed_as
from asc.tile.functions import exp, floats
from asc.tile.shapes import as_matrix, reshaped, transpose
from asc.tile.value import Tile, add_op, describe, require_tile

_Axis = int | tuple[int, ...] | None
_COMPARED_AS = {"bool": float32, "int8": float16, "uint8": float16}


def _axes(tile: Tile, axis: _Axis) -> list[int]:
    rank = len(tile.shape)
    listed = range(rank) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    for each in listed:
        if type(each) is not int or not -rank <= each < rank:
            raise Refusal(
                f"{describe(tile)} has no axis {describe(each)}. Give a constant below {rank}."
            )
    return sorted({each % rank for each in listed})


def _along(function: str, matrix: Tile, axis: int) -> Tile:
    rows, columns = matrix.shape
    if matrix.shape[axis] == 1:
        return matrix
    if axis == 0 and columns == 1:
        return _along(function, transpose(matrix), 1)
    if axis == 1 and rows > 1 and not matrix.dtype.is_float():  # Those go only from row to row.
        return transpose(_along(function, transpose(matrix), 0))
    shape = (rows, 1) if axis else (1, columns)
    return add_op("Reduce", [matrix], matrix.dtype, shape, function=function, axis=axis)


def _reduce(function: str, tile: Tile, axis: _Axis, keepdims: bool) -> Tile:
    axes, inner = _axes(tile, axis), _COMPARED_AS.get(tile.dtype.name) or computed_as(tile.dtype)
    matrix = as_matrix(tile.to(float32 if function == "add" and inner.is_float() else inner))
    for each in axes:
        matrix = _along(function, matrix, each + 2 - len(tile.shape))
    lengths = enumerate(tile.shape)
    shape = tuple(1 if at in axes else n for at, n in lengths if keepdims or at not in axes)
    return reshaped(matrix.to(tile.dtype), shape)


def sum(tile: Tile, axis: _Axis = None, keepdims: bool = False) -> Tile:
    """Floats are added in float32, in pairs. Bools and narrow integers give an int32."""
    dtype = require_tile(tile, "sum").dtype
    is_narrow = not dtype.is_float() and dtype.sizeof() < int32.sizeof()
    return _reduce("add", tile.to(int32) if is_narrow else tile, axis, keepdims)


def max(tile: Tile, axis: _Axis = None, keepdims: bool = False) -> Tile:
    return _reduce("max", require_tile(tile, "max"), axis, keepdims)


def min(tile: Tile, axis: _Axis = None, keepdims: bool = False) -> Tile:
    return _reduce("min", require_tile(tile, "min"), axis, keepdims)


def mean(tile: Tile, axis: _Axis = None, keepdims: bool = False) -> Tile:
    total = sum(floats(tile, "mean").to(float32), axis, keepdims)
    result: Tile = total / math.prod(tile.shape[each] for each in _axes(tile, axis))
    return result.to(tile.dtype)


def softmax(tile: Tile, axis: int = -1) -> Tile:
    """Load a ragged tile with `pad=-math.inf`, and its padding adds nothing."""
    values = floats(tile, "softmax").to(float32)
    powers = exp(values - max(values, axis, keepdims=True))
    result: Tile = powers / sum(powers, axis, keepdims=True)
    return result.to(tile.dtype)
