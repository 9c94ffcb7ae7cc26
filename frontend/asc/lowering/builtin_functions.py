"""The builtins that have a meaning of their own in a kernel."""

import builtins
import functools
import math
from collections.abc import Callable
from typing import Any, cast

from asc.errors import Refusal
from asc.language.core.dtype import bool_, float32, int64
from asc.language.core.intrinsics import ceildiv
from asc.language.core.ir_value import PlainValue, TileValue
from asc.lowering import arithmetic, attributes, choices, loops, python_calls, records, text
from asc.lowering.conversions import NUMBERS, convert, describe, why_not_integer
from asc.lowering.frame import Frame


def _number(value: object, name: str) -> Any:
    if not isinstance(value, NUMBERS):
        raise Refusal(f"{name}() needs a number, not {describe(value)}.")
    return value


def _extreme(name: str, frame: Frame, *args: Any, **options: Any) -> Any:
    if any(isinstance(each, TileValue) for each in args):
        raise Refusal(f"{name}() takes no tile. Use tl.{name}imum for two, and tl.{name} for one.")
    values = list(python_calls.iterate(frame, args[0])) if len(args) == 1 else list(args)
    if options or not any(isinstance(each, PlainValue) for each in values):
        return python_calls.call_pure(frame, getattr(builtins, name), [values], options)

    def pair(first: Any, second: Any) -> Any:
        if isinstance(first, PlainValue) or isinstance(second, PlainValue):
            return arithmetic.binary(frame.builder, name, first, second)
        return getattr(builtins, name)(first, second)

    return functools.reduce(pair, (_number(each, name) for each in values))


def _type(frame: Frame, value: object) -> type:
    if isinstance(value, PlainValue):
        return bool if value.dtype is bool_ else float if value.dtype.is_float() else int
    return records.class_of(value) if isinstance(value, records.AnyRecord) else type(value)


def _isinstance(frame: Frame, value: object, classes: Any) -> bool:
    return isinstance(value, classes) or issubclass(_type(frame, value), classes)


def _getattr(frame: Frame, owner: object, name: str, *default: object) -> Any:
    if default and not _hasattr(frame, owner, name):
        return default[0]
    return attributes.get_attribute(frame, owner, name)


def _hasattr(frame: Frame, owner: object, name: str) -> bool:
    if isinstance(owner, records.AnyRecord):
        return hasattr(records.class_of(owner), name)
    if not python_calls.has_run_time(frame.compilation, owner):
        return bool(python_calls.call_host(frame, hasattr, [owner, name], {}))
    return name in dir(owner)


def _each_truth(frame: Frame, iterable: object) -> Any:
    return (choices.truth(frame, each) for each in python_calls.iterate(frame, iterable))


def _round(frame: Frame, value: object, digits: object = None) -> Any:
    if digits is not None:
        raise Refusal("round() of a run-time number takes no digits. Scale it, and round that.")
    number = _number(value, "round")
    below = math.floor(number)
    if not number.dtype.is_float():
        return below
    rest = number - below  # It is exact. A half goes to the even side.
    return below + ((rest > 0.5) | ((rest == 0.5) & (below & 1 == 1)))


def _len(frame: Frame, value: Any) -> Any:
    if not isinstance(value, loops.RunTimeRange):
        return python_calls.call_pure(frame, len, [value], {})
    start, stop, step = cast("Any", (value.start, value.stop, value.step))
    return _extreme("max", frame, 0, ceildiv(stop - start, step))


def _reversed(frame: Frame, value: Any) -> Any:
    if not isinstance(value, loops.RunTimeRange):
        return python_calls.call_pure(frame, reversed, [value], {})
    start, stop, step = cast("Any", (value.start, value.stop, value.step))
    is_unit = isinstance(step, int) and abs(step) == 1
    end = stop if is_unit else start + _len(frame, value) * step
    return loops.make_range(frame, end - step, start - step, -step)


def _enumerate(frame: Frame, iterable: object, start: Any = 0) -> Any:
    if not isinstance(iterable, loops.RunTimeRange):
        return python_calls.call_pure(frame, enumerate, [iterable, start], {})
    if reason := why_not_integer(start):
        raise Refusal(f"the start of enumerate() {reason}.")
    return frame.compilation.born(loops.Enumerated(iterable, start))


def _sum(frame: Frame, iterable: Any, start: Any = 0) -> Any:
    if not isinstance(iterable, loops.RunTimeRange):
        return python_calls.call_pure(frame, sum, [iterable, start], {})
    builder, span = frame.builder, cast("Any", iterable)
    count = _len(frame, span)
    wide = arithmetic.cast(builder, count, int64)  # The parts may overflow where the sum does not.
    total = wide * span.start + wide * (wide - 1) // 2 * span.step
    return start + PlainValue._wrap(convert(builder, total, count.dtype), (count.dtype,))


def _host_only(name: str, frame: Frame, *args: object, **kwargs: object) -> None:
    raise Refusal(f"{name}() has no meaning on a core. Call it on the host, and pass the result.")


ALWAYS: dict[object, Callable[..., Any]] = {
    print: text.print_values,
    getattr: _getattr,
    hasattr: _hasattr,
    setattr: attributes.set_attribute,
    isinstance: _isinstance,
    type: _type,
    **{
        getattr(builtins, name): functools.partial(_host_only, name)
        for name in """
            breakpoint compile delattr dir eval exec globals hash id input locals open vars
            __import__
        """.split()
    },
}
"""These replace the builtin whatever its arguments are."""

AT_RUN_TIME: dict[object, Callable[..., Any]] = {
    range: loops.make_range,
    bool: choices.truth,
    int: lambda f, value: arithmetic.unary(f.builder, "trunc", _number(value, "int")),
    float: lambda f, value: arithmetic.cast(f.builder, _number(value, "float"), float32),
    str: text.as_text,
    min: functools.partial(_extreme, "min"),
    max: functools.partial(_extreme, "max"),
    any: lambda frame, iterable: choices.any_of(frame, _each_truth(frame, iterable)),
    all: lambda frame, iterable: choices.all_of(frame, _each_truth(frame, iterable)),
    round: _round,
    len: _len,
    sum: _sum,
    enumerate: _enumerate,
    reversed: _reversed,
    math.isnan: lambda frame, value: _number(value, "isnan") != value,
    math.isinf: lambda frame, value: abs(_number(value, "isinf")) == math.inf,
    math.isfinite: lambda frame, value: abs(_number(value, "isfinite")) < math.inf,
    math.sqrt: lambda f, value: arithmetic.unary(f.builder, "sqrt", _number(value, "sqrt")),
}
"""These replace it when an argument is not a constant."""
