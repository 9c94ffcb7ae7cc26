"""Arithmetic, comparisons and choices on tiles and numbers, with broadcasting."""

from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType, bfloat16, bool_, float32, int32
from asc.language.core.ir_value import PlainValue
from asc.tile.creation import full
from asc.tile.shapes import broadcast_to, common_shape
from asc.tile.value import Shape, Tile, add_op, describe, origin_of, require_tile, retyped

_COMPUTED = ("int16", "int32", "float16", "bfloat16", "float32")
_MIRRORED = {"LT": "GT", "LE": "GE", "EQ": "EQ", "NE": "NE"}
_NOT_EQUAL = "not EQ"
"""The chip's NE is false for a NaN."""
_Operand = Tile | float


def _is_float(number: Any) -> bool:
    return number.dtype.is_float() if isinstance(number, PlainValue) else isinstance(number, float)


def _is_bool(value: Any) -> bool:
    return getattr(value, "dtype", type(value)) in (bool_, bool)


def _unify(*operands: Any) -> tuple[DataType, Shape]:
    """The dtype and the shape of the result. A number takes the dtype of the tiles."""
    tiles = [each for each in operands if isinstance(each, Tile)]
    numbers = [each for each in operands if isinstance(each, PlainValue | int | float)]
    both = " and ".join(map(describe, operands))
    if not tiles or len(tiles) + len(numbers) < len(operands):
        raise Refusal(f"this takes a tile, with a tile or a number, and is given {both}.")
    dtype = tiles[0].dtype
    is_lossy = not dtype.is_float() and any(map(_is_float, numbers))
    if is_lossy or any(each.dtype is not dtype for each in tiles):
        raise Refusal(f"the dtypes differ: {both}. Convert a tile, as with .to(asc.float32).")
    return dtype, common_shape(*(each.shape for each in tiles))


def computed_as(dtype: DataType) -> DataType:
    """The vector unit has no arithmetic on bfloat16."""
    if dtype.name not in _COMPUTED:
        raise Refusal(f"tiles of {dtype} have no arithmetic. Convert it, as with .to(asc.int32).")
    return float32 if dtype is bfloat16 else dtype


def _as(operand: Any, dtype: DataType) -> Any:
    return operand.to(dtype) if isinstance(operand, Tile) else (operand, dtype)


def binary(function: str, left: Any, right: Any) -> Tile:
    dtype, shape = _unify(left, right)
    inner = computed_as(dtype)
    if function == "div" and not dtype.is_float():
        raise Refusal(f"tiles of {dtype} are not divided. Convert them with .to(asc.float32).")
    if function == "sub" and not isinstance(right, Tile) and dtype.is_float():
        function, right = "add", right * -1.0
    operands = _as(left, inner), _as(right, inner)
    return add_op("Binary", operands, inner, shape, function=function).to(dtype)


def maximum(left: _Operand, right: _Operand) -> Tile:
    return binary("max", left, right)


def minimum(left: _Operand, right: _Operand) -> Tile:
    return binary("min", left, right)


def power(tile: Tile, exponent: Any) -> Tile:
    if type(exponent) is not int or exponent < 1:
        raise Refusal(
            "a tile's exponent is a constant integer of 1 or more. See tl.sqrt and tl.exp."
        )
    root = tile if exponent < 4 else power(tile, exponent // 2)
    square = tile if exponent == 1 else binary("mul", root, root)
    return binary("mul", square, tile) if exponent > 1 and exponent % 2 else square


def _as_numbers(mask: Any, symbol: str) -> Any:
    if not _is_bool(mask):
        raise Refusal(f"{symbol} takes bools, and is given {describe(mask)}. Compare it first.")
    return mask.to(float32) if isinstance(mask, Tile) else mask


def logical(function: str, left: Any, right: Any) -> Tile:
    result = binary(function, *(_as_numbers(each, "& or |") for each in (left, right)))
    return retyped(result, bool_, result.shape)


def differ(left: Any, right: Any) -> Tile:
    return compare("NE", *(_as_numbers(each, "^") for each in (left, right)))


def invert(mask: Tile) -> Tile:
    return retyped(binary("sub", 1.0, _as_numbers(mask, "~")), bool_, mask.shape)


def compare(relation: str, left: Any, right: Any) -> Tile:
    dtype, shape = _unify(left, right)
    if not isinstance(left, Tile):
        left, right, relation = right, left, _MIRRORED[relation]
    if dtype.name == "int64":
        computed_as(dtype)
    if dtype is int32:
        # Only floats are compared. These differences are 0 exactly where the integers say so.
        if relation in ("LT", "GE"):
            left, relation = minimum(left, right), "NE" if relation == "LT" else "EQ"
        elif relation in ("GT", "LE"):
            left, relation = maximum(left, right), "NE" if relation == "GT" else "EQ"
        left, right = left - right, 0
    elif relation == "NE" and dtype.is_float():
        relation = _NOT_EQUAL
    if dtype is bfloat16 and not isinstance(right, Tile):
        right = full((), right, float32).to(dtype)  # Or no element would be equal to 0.1.
    inner = dtype if dtype.name == "float16" else float32
    test = relation, left.to(inner), _as(right, inner)
    mask = retyped(_select(test, 1.0, 0.0, float32, shape), bool_, shape)
    mask._origin = "compare", *test
    return mask


def where(condition: Tile, then: _Operand, otherwise: _Operand) -> Tile:
    """`then` where the condition holds, and `otherwise` elsewhere."""
    numbers = _as_numbers(require_tile(condition, "where"), "where")
    test = origin_of(condition, "compare") or ("NE", numbers, (0.0, float32))
    if isinstance(then, Tile) or isinstance(otherwise, Tile):
        dtype, shape = _unify(then, otherwise)
    elif _is_bool(then) and _is_bool(otherwise):
        dtype, shape = bool_, ()
    else:
        dtype, shape = float32 if _is_float(then) or _is_float(otherwise) else int32, ()
    return _select(test, then, otherwise, dtype, common_shape(condition.shape, shape))


def _select(
    test: tuple[Any, ...], then: Any, otherwise: Any, dtype: DataType, shape: Shape
) -> Tile:
    relation, *compared = test
    if relation == _NOT_EQUAL:
        relation, then, otherwise = "EQ", otherwise, then
    inner = DataType("float16") if dtype.name in ("int8", "uint8") else dtype
    if dtype.name == "int64":
        computed_as(dtype)
    if not isinstance(then, Tile):
        then = full(shape, then, inner)
    if not isinstance(otherwise, Tile) and inner.name not in ("float16", "float32"):
        otherwise = full(shape, otherwise, inner)
    operands = [
        broadcast_to(each, shape) if isinstance(each, Tile) else each
        for each in (*compared, _as(then, inner), _as(otherwise, inner))
    ]
    return add_op("Select", operands, inner, shape, relation=relation).to(dtype)
