"""Changes the shapes of tiles. One with a single axis is a row."""

from collections.abc import Sequence
from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.tile.value import Shape, Tile, add_op, checked_shape, origin_of, require_tile, retyped

_MOVED_AS = {"int8": "float16", "uint8": "float16"}
_STRETCHED_AS = _MOVED_AS | {"bfloat16": "float32"}


def as_matrix(tile: Tile) -> Tile:
    shape = (1, 1, *tile.shape)[-2:]
    return tile if shape == tile.shape else retyped(tile, tile.dtype, shape)


def _refuse_wide(tile: Tile, action: str) -> None:
    if tile.dtype.name == "int64":
        raise Refusal(f"the vector unit cannot {action} int64. Convert it with .to(asc.int32).")


def transpose(tile: Tile) -> Tile:
    """Rows become columns. As the right operand of `matmul`, this costs nothing."""
    if len(require_tile(tile, "transpose").shape) < 2 or tile.shape == (1, 1):
        return tile
    if origin := origin_of(tile, "transpose"):
        return retyped(origin[0], tile.dtype, tile.shape[::-1])
    if 1 not in tile.shape:
        _refuse_wide(tile, "transpose")
    if 1 not in tile.shape and (other := _MOVED_AS.get(tile.dtype.name)):
        made = transpose(tile.to(DataType(other))).to(tile.dtype)
    else:
        made = add_op("Transpose", [tile], tile.dtype, tile.shape[::-1])
    made._origin = "transpose", tile
    return made


def reshaped(tile: Tile, shape: Shape) -> Tile:
    """Of a tile with at most one axis that is longer than 1."""
    matrix = as_matrix(tile)
    matrix._origin = getattr(tile, "_origin", ())
    turned = matrix if matrix.shape == (1, 1, *shape)[-2:] else transpose(matrix)
    made = retyped(turned, tile.dtype, shape)
    if origin := origin_of(turned, "transpose"):
        made._origin = "transpose", *origin
    return made


def with_new_axes(tile: Tile, index: Any) -> Tile:
    """`tile[:, None]` and its like."""
    parts = index if isinstance(index, tuple) else (index,)
    is_whole = [isinstance(e, slice) and e.start is e.stop is e.step is None for e in parts]
    kept, added = sum(is_whole), sum(each is None for each in parts)
    if kept > len(tile.shape) or kept + added < len(parts):
        raise Refusal(
            "a tile takes only `:` and None, as in x[:, None]. Load the part that you need."
        )
    lengths = iter(tile.shape)
    shape = checked_shape([*(next(lengths) if each else 1 for each in is_whole), *lengths])
    return tile if shape == tile.shape else reshaped(tile, shape)


def common_shape(*shapes: Shape) -> Shape:
    """What broadcasting gives."""
    rank = max(map(len, shapes))
    axes = [set(each) - {1} for each in zip(*((1, 1, *s)[-2:] for s in shapes), strict=True)]
    if any(len(each) > 1 for each in axes):
        listed = " and ".join(map(str, dict.fromkeys(shapes)))
        raise Refusal(
            f"the shapes {listed} do not broadcast. Along each axis, from the last, give one length"
            " or 1. x[:, None] makes a column."
        )
    return tuple(max(each, default=1) for each in axes)[2 - rank :]


def broadcast_to(tile: Tile, shape: Sequence[int]) -> Tile:
    lengths = checked_shape(shape)
    if common_shape(require_tile(tile, "broadcast_to").shape, lengths) != lengths:
        raise Refusal(f"the shape {tile.shape} does not broadcast to {lengths}, which is smaller.")
    if as_matrix(tile).shape == (1, 1, *lengths)[-2:]:
        return tile if tile.shape == lengths else retyped(tile, tile.dtype, lengths)
    _refuse_wide(tile, "broadcast")
    if other := _STRETCHED_AS.get(tile.dtype.name):
        return broadcast_to(tile.to(DataType(other)), lengths).to(tile.dtype)
    return add_op("Broadcast", [tile], tile.dtype, lengths)
