"""The tile, with Python's operators, and the making of one by an op."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import IRValue, TileValue
from asc.language.semantics import semantics

DTYPES = "bool int8 uint8 int16 int32 int64 float16 bfloat16 float32".split()
Shape = tuple[int, ...]


def _method(module: str, name: str, *first: Any, is_reflected: bool = False) -> Callable[..., Any]:
    """The functions are in modules that need this one."""

    def method(*args: Any) -> Any:
        function = getattr(importlib.import_module(f"asc.tile.{module}"), name)
        return function(*first, *(args[::-1] if is_reflected else args))

    return method


def _both(name: str, *first: Any) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _method("elementwise", name, *first), _method(
        "elementwise", name, *first, is_reflected=True
    )


def _lacking(symbol: str, cure: str) -> Callable[..., Any]:
    def method(*_: object) -> Any:
        raise Refusal(f"asc.tile has no {symbol}. {cure}")

    return method


class Tile(TileValue):
    """A small array with up to two axes, as an immutable value. Its operators are NumPy's."""

    __slots__ = ("_origin",)

    _origin: tuple[Any, ...]
    """For a transpose or a comparison, what it was made from, which a later op may use instead."""

    __add__, __radd__ = _both("binary", "add")
    __sub__, __rsub__ = _both("binary", "sub")
    __mul__, __rmul__ = _both("binary", "mul")
    __truediv__, __rtruediv__ = _both("binary", "div")
    __and__, __rand__ = _both("logical", "min")
    __or__, __ror__ = _both("logical", "max")
    __xor__, __rxor__ = _both("differ")
    __lt__, __gt__ = _both("compare", "LT")
    __le__, __ge__ = _both("compare", "LE")
    __eq__, __ne__ = _both("compare", "EQ")[0], _both("compare", "NE")[0]
    __invert__ = _method("elementwise", "invert")
    __pow__ = _method("elementwise", "power")
    __abs__ = _method("functions", "abs")
    __matmul__ = _method("products", "matmul")
    __getitem__ = _method("shapes", "with_new_axes")
    __floordiv__ = __rfloordiv__ = _lacking("//", "On floats, write tl.floor(x / y).")
    __mod__ = __rmod__ = _lacking("%", "On floats, write x - y * tl.floor(x / y).")
    __lshift__ = __rlshift__ = _lacking("<<", "Multiply by a power of 2.")
    __rshift__ = __rrshift__ = _lacking(">>", "On floats, write tl.floor(x / 2**n).")
    __rpow__ = _lacking("exponent that is a tile", "Write tl.exp(x * math.log(base)).")
    __hash__ = object.__hash__

    def __pos__(self) -> Tile:
        return self

    def __neg__(self) -> Tile:
        negated: Tile = self * -1
        return negated

    def __setitem__(self, index: object, value: object) -> None:
        raise Refusal("a tile is immutable. Make a new one, with tl.where.")

    def __iter__(self) -> Any:
        raise Refusal("a tile has no elements at compile time. Store it, or reduce it.")

    @property
    def T(self) -> Tile:  # noqa: N802 - as in NumPy
        transposed: Tile = _method("shapes", "transpose")(self)
        return transposed

    def to(self, dtype: DataType) -> Tile:
        """A float is cut toward zero to an integer, and an integer that does not fit saturates."""
        converted: Tile = _method("conversion", "convert")(self, dtype)
        return converted


def add_op(name: str, operands: Sequence[Any], dtype: DataType, shape: Shape, **given: Any) -> Tile:
    made: Tile = semantics("asc.tile").tile_op(name, operands, (Tile, dtype, shape), given)
    return made


def retyped(tile: Tile, dtype: DataType, shape: Shape) -> Tile:
    """The same rows and columns under another name."""
    return Tile._wrap(tile._ir, (dtype, shape))


def origin_of(tile: Tile, kind: str) -> tuple[Any, ...] | None:
    origin = getattr(tile, "_origin", ())
    return origin[1:] if origin[:1] == (kind,) else None


def describe(value: object) -> str:
    return value._describe() if isinstance(value, IRValue) else repr(value)


def require_tile(value: object, function: str) -> Tile:
    if not isinstance(value, Tile):
        raise Refusal(f"{function} takes a tile, and is given {describe(value)}. See tl.load.", 0)
    return value


def checked_dtype(dtype: object) -> DataType:
    if not isinstance(dtype, DataType) or dtype.name not in DTYPES:
        raise Refusal(
            f"a tile cannot hold {describe(dtype)}. It holds {', '.join(DTYPES)}, as in asc.int8."
        )
    return dtype


def checked_shape(shape: Any) -> Shape:
    lengths = tuple(shape) if isinstance(shape, tuple | list) else (shape,)
    for each in lengths:
        if type(each) is not int or each < 1:
            raise Refusal(
                f"a tile's length is {describe(each)}. Give a constant of 1 or more: annotate a"
                " parameter with asc.ConstExpr."
            )
    if len(lengths) > 2:
        raise Refusal(f"a tile has up to two axes, and {lengths} has more. Leave the first out.")
    return lengths
