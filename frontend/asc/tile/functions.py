"""Functions of each element of a tile. Those on bfloat16 are computed in float32."""

from asc.errors import Refusal
from asc.language.core.dtype import float32
from asc.tile.conversion import rounded
from asc.tile.elementwise import computed_as, maximum
from asc.tile.value import Tile, add_op, require_tile


def floats(tile: Tile, function: str) -> Tile:
    """The tile, in the dtype in which a function of floats is computed."""
    if not require_tile(tile, function).dtype.is_float():
        raise Refusal(f"{function} takes floats, and not {tile.dtype}. Use .to(asc.float32).", 0)
    return tile.to(computed_as(tile.dtype))


def _unary(name: str, tile: Tile, instruction: str | None = None) -> Tile:
    inner = floats(tile, name)
    return add_op("Unary", [inner], inner.dtype, tile.shape, function=instruction or name).to(
        tile.dtype
    )


def _whole(name: str, tile: Tile, mode: str) -> Tile:
    return rounded(floats(tile, name).to(float32), mode).to(tile.dtype)


def exp(tile: Tile) -> Tile:
    return _unary("exp", tile)


def log(tile: Tile) -> Tile:
    return _unary("log", tile, "ln")


def sqrt(tile: Tile) -> Tile:
    return _unary("sqrt", tile)


def rsqrt(tile: Tile) -> Tile:
    """`1 / sqrt(tile)`. The chip's own instruction for it has only three digits."""
    result: Tile = 1 / sqrt(floats(tile, "rsqrt"))
    return result.to(tile.dtype)


def abs(tile: Tile) -> Tile:
    return (
        _unary("abs", tile) if require_tile(tile, "abs").dtype.is_float() else maximum(tile, -tile)
    )


def relu(tile: Tile) -> Tile:
    return maximum(require_tile(tile, "relu"), 0)


def sigmoid(tile: Tile) -> Tile:
    result: Tile = 1 / (1 + exp(-floats(tile, "sigmoid")))
    return result.to(tile.dtype)


def tanh(tile: Tile) -> Tile:
    return _unary("tanh", tile)


def erf(tile: Tile) -> Tile:
    return _unary("erf", tile)


def sin(tile: Tile) -> Tile:
    return _unary("sin", tile)


def cos(tile: Tile) -> Tile:
    return _unary("cos", tile)


def floor(tile: Tile) -> Tile:
    return _whole("floor", tile, "CAST_FLOOR")


def ceil(tile: Tile) -> Tile:
    return _whole("ceil", tile, "CAST_CEIL")


def round(tile: Tile) -> Tile:
    """A half goes to the even neighbour."""
    return _whole("round", tile, "CAST_RINT")
