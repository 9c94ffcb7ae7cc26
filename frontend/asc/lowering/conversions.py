"""The dtypes of numbers, and how a number becomes one of another dtype."""

from xdsl.ir import SSAValue

from asc.errors import Refusal
from asc.language.core.dtype import DataType, bool_, float32, float64, int32, int64, uint64
from asc.language.core.ir_value import IRValue, PlainValue
from asc.lowering.builder import Builder
from asc_catalog.scalars import SCALARS
from asc_ir import types
from asc_ir.ops.scalar import scalar_op

Number = PlainValue | int | float
NUMBERS = (PlainValue, int, float)


def describe(value: object) -> str:
    """What a message calls a value."""
    if isinstance(value, IRValue):
        return value._describe()
    if value is None or isinstance(value, int | float | DataType):
        return repr(value)
    name = "function" if callable(value) and not isinstance(value, type) else type(value).__name__
    return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}"


def holds(dtype: DataType, value: int) -> bool:
    least, greatest = SCALARS[dtype.name].limits
    return least <= value <= greatest


def covers(wide: DataType, narrow: DataType) -> bool:
    """Whether one integer type has every value of another."""
    return all(holds(wide, limit) for limit in SCALARS[narrow.name].limits)


def dtype_of(value: Number) -> DataType:
    """A constant is an int32 or a float32, unless it needs more bits."""
    if isinstance(value, PlainValue):
        return value.dtype
    if isinstance(value, bool):
        return bool_
    if isinstance(value, float):
        return float32
    for dtype in (int32, int64, uint64):
        if holds(dtype, value):
            return dtype
    raise Refusal("this constant does not fit in 64 bits, so it cannot be a run-time integer.")


def widen(first: DataType, second: DataType) -> DataType:
    """The dtype of a variable that takes values of both."""
    if first is second:
        return first
    if first.is_float() or second.is_float():
        return float32
    return next((d for d in (int32, int64) if covers(d, first) and covers(d, second)), uint64)


def operate(builder: Builder, operator: str, dtype: DataType, *operands: SSAValue) -> PlainValue:
    """Adds one `ascendc.scalar` op."""
    result = builder.value(scalar_op(operator), operands, types.SCALAR_TYPES[dtype.name])
    return PlainValue._wrap(result, (dtype,))


def convert(builder: Builder, value: Number, dtype: DataType, *, wrap: bool = False) -> SSAValue:
    """The value as a dtype. An integer that does not fit is a fault, unless it may `wrap`."""
    if not isinstance(value, PlainValue):
        refuse_opaque(dtype)
        return _constant(builder, value, dtype, wrap)
    source = value.dtype
    if source is dtype:
        return value._ir
    refuse_opaque(source, dtype)
    if float64 in (source, dtype):
        raise Refusal("a core cannot compute with float64. Use float32.")
    fits = not (source.is_int() and dtype.is_int()) or covers(dtype, source)
    return operate(builder, "cast" if fits else "wrap" if wrap else "narrow", dtype, value._ir)._ir


def refuse_opaque(*dtypes: DataType) -> None:
    for dtype in filter(DataType.is_opaque, dtypes):
        raise Refusal(
            f"the scalar unit cannot compute with {dtype} or convert to it. Convert a tensor with"
            " asc.cast, or take the value from one with get_value."
        )


def _constant(builder: Builder, value: float, dtype: DataType, wrap: bool) -> SSAValue:
    if dtype.is_float():
        exact = PlainValue._wrap(builder.number(float(value), float32), (float32,))
        return convert(builder, exact, dtype)
    whole = int(value) if dtype.is_int() else bool(value)
    least, greatest = SCALARS[dtype.name].limits
    if wrap:
        whole = (whole - least) % (greatest - least + 1) + least
    elif not least <= whole <= greatest:
        raise Refusal(f"{value} does not fit in {dtype}, which holds {least} to {greatest}.")
    return builder.number(whole, dtype)


def materialize(builder: Builder, value: Number) -> SSAValue:
    """The value in its own dtype."""
    return value._ir if isinstance(value, PlainValue) else convert(builder, value, dtype_of(value))


def why_not_integer(value: object) -> str | None:
    """What is wrong with using a value where an integer belongs."""
    if isinstance(value, int):
        return None
    if isinstance(value, NUMBERS) and dtype_of(value).is_float():
        return f"must be an integer, not {describe(value)}. Divide with // and not /, or use int()"
    return None if isinstance(value, PlainValue) else f"must be an integer, not {describe(value)}"


def integer(builder: Builder, value: object, what: str) -> SSAValue:
    """An integer of whatever width it has."""
    if reason := why_not_integer(value):
        raise Refusal(f"{what} {reason}.")
    assert isinstance(value, NUMBERS)
    return (
        convert(builder, value, int32) if dtype_of(value) is bool_ else materialize(builder, value)
    )


def why_not_element(value: object, dtype: DataType) -> str | None:
    """What is wrong with storing a value as an element or a field of a dtype."""
    if not isinstance(value, NUMBERS):
        return f"must be a number, not {describe(value)}"
    is_whole = isinstance(value, float) and value.is_integer()
    return None if is_whole or not dtype.is_int() else why_not_integer(value)


def element(builder: Builder, value: object, dtype: DataType, what: str) -> SSAValue:
    if reason := why_not_element(value, dtype):
        raise Refusal(f"{what} {reason}.")
    assert isinstance(value, NUMBERS)
    return convert(builder, value, dtype)
