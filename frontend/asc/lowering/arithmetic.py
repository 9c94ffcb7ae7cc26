"""Python's operators on run-time numbers."""

from typing import Any

from xdsl.dialects.builtin import StringAttr

from asc.errors import Refusal
from asc.language.core.dtype import DataType, bool_, float32, int32, int64, uint64
from asc.language.core.ir_value import PlainValue
from asc.lowering.builder import Builder
from asc.lowering.conversions import (
    NUMBERS,
    Number,
    convert,
    dtype_of,
    integer,
    operate,
    refuse_opaque,
    widen,
)
from asc_ir.ops.scalar import RequireOp

_ARITHMETIC = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "//": "floor_div",
    "%": "floor_mod",
    "ceildiv": "ceil_div",
    "min": "min",
    "max": "max",
}
_BITWISE = {"&": "and", "|": "or", "^": "xor", "<<": "shift_left", ">>": "shift_right"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


def promoted(*values: Number) -> DataType:
    """The dtype that arithmetic on these is done in: int32, int64, uint64 or float32.

    An unsigned value becomes a wider signed one, so that a difference may be negative. A uint64
    stays one only beside values that cannot be negative.
    """
    dtype = int32
    for value in values:
        refuse_opaque(dtype_of(value))
        dtype = widen(dtype, dtype_of(value))
    return int64 if dtype is uint64 and any(map(_may_be_negative, values)) else dtype


def _may_be_negative(value: Number) -> bool:
    return value.dtype.is_signed() if isinstance(value, PlainValue) else value < 0


def _apply(builder: Builder, operator: str, dtype: DataType, *values: Number) -> PlainValue:
    return operate(builder, operator, dtype, *(convert(builder, each, dtype) for each in values))


def binary(builder: Builder, symbol: str, lhs: object, rhs: object) -> Any:
    if not (isinstance(lhs, NUMBERS) and isinstance(rhs, NUMBERS)):
        return NotImplemented
    if symbol in _ARITHMETIC:
        dtype = promoted(lhs, rhs)
        if symbol == "ceildiv" and dtype is float32:
            raise Refusal("ceildiv needs integers. Divide with // and not /, or use int().")
        return _apply(builder, _ARITHMETIC[symbol], dtype, lhs, rhs)
    if symbol in _BITWISE:
        return _bitwise(builder, symbol, lhs, rhs)
    if symbol == "/":
        return _apply(builder, "div", float32, lhs, rhs)
    if symbol == "**":
        return _power(builder, lhs, rhs)
    return binary(builder, "//", lhs, rhs), binary(builder, "%", lhs, rhs)


def _bitwise(builder: Builder, symbol: str, lhs: Number, rhs: Number) -> PlainValue:
    operator, dtypes = _BITWISE[symbol], {dtype_of(lhs), dtype_of(rhs)}
    if any(each.is_float() for each in dtypes):
        raise Refusal(f"{symbol} needs integers, and one of these is a float.")
    if symbol in ("<<", ">>"):
        return _apply(builder, operator, promoted(lhs), lhs, rhs)
    if dtypes == {bool_}:
        return _apply(builder, operator, bool_, lhs, rhs)
    if symbol == "&" and uint64 in dtypes:  # The high bits of a negative operand are cleared.
        operands = (convert(builder, each, uint64, wrap=True) for each in (lhs, rhs))
        return operate(builder, operator, uint64, *operands)
    return _apply(builder, operator, promoted(lhs, rhs), lhs, rhs)


def _power(builder: Builder, base: Number, exponent: Number) -> PlainValue:
    dtype = int64 if promoted(base) is uint64 else promoted(base)
    if isinstance(exponent, float) and abs(exponent) == 0.5:
        root = unary(builder, "sqrt", base)
        return root if exponent > 0 else _apply(builder, "div", float32, 1.0, root)
    if isinstance(exponent, float) and exponent.is_integer():
        dtype, exponent = float32, int(exponent)
    elif dtype_of(exponent).is_float():
        raise Refusal(
            "a core's scalar unit has only integer powers and ** 0.5. For others use asc.ln and"
            " asc.exp on a tensor."
        )
    elif isinstance(exponent, int) and exponent < 0:
        dtype = float32
    elif dtype is not float32 and promoted(exponent) is not int32:
        dtype = int64
    operands = convert(builder, base, dtype), integer(builder, exponent, "an exponent")
    return operate(builder, "pow", dtype, *operands)


def compare(builder: Builder, symbol: str, lhs: object, rhs: object) -> Any:
    if not (isinstance(lhs, NUMBERS) and isinstance(rhs, NUMBERS)):
        return NotImplemented
    dtype = promoted(lhs, rhs)
    # No type holds both a uint64 and a negative number, so the op takes one of each.
    operands = (
        convert(builder, each, uint64 if dtype is int64 and dtype_of(each) is uint64 else dtype)
        for each in (lhs, rhs)
    )
    return operate(builder, _COMPARISONS[symbol], bool_, *operands)


def unary(builder: Builder, symbol: str, operand: Number) -> PlainValue:
    dtype = promoted(operand)
    if symbol == "sqrt":
        return _apply(builder, "sqrt", float32, operand)
    if symbol in ("-", "~"):
        if symbol == "~" and dtype is float32:
            raise Refusal("~ needs an integer, and this is a float.")
        operator = "neg" if symbol == "-" else "invert"
        return _apply(builder, operator, int64 if dtype is uint64 else dtype, operand)
    if symbol == "abs":
        return _apply(builder, "abs", dtype, operand)
    if symbol == "+" or dtype is not float32:
        return cast(builder, operand, dtype)
    if symbol == "ceil":
        return unary(builder, "-", unary(builder, "floor", unary(builder, "-", operand)))
    whole = _apply(builder, "floor", float32, operand) if symbol == "floor" else operand
    return cast(builder, whole, int32)


def cast(builder: Builder, value: Number, dtype: DataType) -> PlainValue:
    return PlainValue._wrap(convert(builder, value, dtype, wrap=True), (dtype,))


def logical_not(builder: Builder, condition: PlainValue) -> PlainValue:
    return _apply(builder, "not", bool_, condition)


def require(builder: Builder, condition: PlainValue, message: str) -> None:
    """A fault on the model where CPython would raise."""
    builder.add(RequireOp, [condition._ir], attributes={"message": StringAttr(message)})


def checked_index(builder: Builder, index: object, length: int) -> Number:
    """An index into a sequence, counted from its start."""
    integer(builder, index, "an index")
    assert isinstance(index, PlainValue | int)
    if isinstance(index, int):
        return range(length)[index]
    inside = compare(builder, ">=", index, -length) & compare(builder, "<", index, length)
    require(builder, inside, "index out of range")
    from_start: PlainValue = binary(builder, "%", index, length)
    return from_start
