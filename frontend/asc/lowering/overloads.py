"""Chooses the overload of an API that a call's arguments fit, or says why none does."""

import enum
import importlib
import operator
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from asc.errors import Refusal
from asc.language.api import Api, Overload, Parameter
from asc.language.bases import Instance, Parameters, Tensor
from asc.language.core.array import Array
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import Address, IRValue
from asc.language.generated.homes import HOMES
from asc.lowering import configs, conversions, records
from asc.lowering.conversions import NUMBERS, describe
from asc_catalog.chips import Soc, known_chips
from asc_catalog.conditions import CHIP, holds, names_in
from asc_catalog.errors import suggest
from asc_catalog.kinds import Kind
from asc_catalog.types import Shape, Type, parse_type

Variables = dict[str, str | None]
"""The dtype that each type variable stands for."""

_MOST_ROWS = 12


class Match(NamedTuple):
    overload: Overload
    values: dict[str, Any]
    """Each parameter's value, by its C++ name."""
    variables: Variables


class Mismatch(NamedTuple):
    closeness: float
    """The higher, the likelier that this is the overload that the author meant."""
    reason: str
    argument: int | str | None = None


@cache
def find_class(name: str) -> Any:
    """A class, an enum or a struct constant of the catalog."""
    return getattr(importlib.import_module(HOMES[name]), name)


def resolve(
    api: Api, known: Variables, args: Sequence[Any], kwargs: Mapping[str, Any], soc: Soc
) -> Match:
    """`known` has the type variables of the object whose method is called."""
    args, kwargs = _without_nones(api, args, kwargs)
    mismatches, loose = [], None
    for overload in api.overloads:
        outcome = _match(overload, dict(known), args, kwargs)
        if isinstance(outcome, Match):
            outcome = _check_chip(outcome, soc) or _check_constants(outcome, soc) or outcome
        if isinstance(outcome, Mismatch):
            mismatches.append(outcome)
        elif _mixes_numbers_and_enums(overload, args):
            loose = loose or outcome
        else:
            return outcome
    if loose:
        return loose
    closest = max(mismatches, key=lambda each: each.closeness)
    signatures = dict.fromkeys(f"    {api.title}{each.signature}" for each in api.overloads)
    heading = "Its overloads are:" if len(signatures) > 1 else "Its signature is:"
    raise Refusal(
        "\n".join((f"{api.title}: {closest.reason}", heading, *signatures)), closest.argument
    )


def _mixes_numbers_and_enums(overload: Overload, args: Sequence[Any]) -> bool:
    """Either may stand for the other, unless some overload takes the arguments as they are."""
    return any(
        isinstance(value, enum.Enum) != (each.kind in (Kind.ENUM, Kind.TEMPLATE_ENUM))
        for each, value in zip(overload.parameters, args, strict=False)
    )


def _without_nones(
    api: Api, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> tuple[Sequence[Any], Mapping[str, Any]]:
    """As in pyasc, None stands for an argument that is left out. Those after it go by name."""
    while args and args[-1] is None:
        args = args[:-1]
    gap = next((i for i, each in enumerate(args) if each is None), None)
    fitting = (each.parameters for each in api.overloads if len(each.parameters) >= len(args))
    if gap is not None and (parameters := next(fitting, None)):
        later = {
            each.name: value for each, value in zip(parameters[gap:], args[gap:], strict=False)
        }
        if later.keys().isdisjoint(kwargs):
            args, kwargs = args[:gap], {**later, **kwargs}
    return args, {name: value for name, value in kwargs.items() if value is not None}


def _match(
    overload: Overload, variables: Variables, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Match | Mismatch:
    parameters = overload.parameters
    if parameters and parameters[-1].type.endswith("..."):
        args = (*args[: len(parameters) - 1], tuple(args[len(parameters) - 1 :]))
    if mismatch := _check_shape(overload, len(args), kwargs):
        return mismatch
    values = {each.cpp_name: _default(each, variables) for each in overload.unwritten}
    scalars = []
    for position, parameter in enumerate(parameters):
        argument = position if position < len(args) else parameter.name
        if position < len(args) or parameter.name in kwargs:
            value = args[position] if position < len(args) else kwargs[parameter.name]
        elif parameter.cpp_name in overload.supplied or (
            parameter.cpp_name in overload.assigned and not overload.assigns_defaults
        ):
            continue
        elif parameter.kind == Kind.TEMPLATE_VALUE and parameter.default in values:
            value = values[parameter.default]
        else:
            value = _default(parameter, variables)
        values[parameter.cpp_name] = value = _as_member(value, parameter)
        type_ = parse_type(parameter.type)
        if type_.shape is Shape.VARIABLE:  # Its dtype may come from a tensor further on.
            scalars.append((parameter, argument))
        elif reason := _why_not(value, type_, parameter, variables):
            is_near = type_.shape is Shape.ARRAY and isinstance(value, list | tuple | Array)
            return Mismatch(10 + position + is_near / 2, f"{parameter.name} {reason}.", argument)
    for parameter, argument in scalars:
        value = values[parameter.cpp_name]
        if implied := _implied_dtype(overload, parameter.type, value):
            variables.setdefault(parameter.type, implied)
        if reason := _why_not(value, parse_type(parameter.type), parameter, variables):
            return Mismatch(10 + len(parameters), f"{parameter.name} {reason}.", argument)
    for parameter in overload.unwritten:
        if parameter.type == "dtype":
            variables.setdefault(parameter.cpp_name, parameter.default)
        elif parameter.length_of:
            values[parameter.cpp_name] = len(values[parameter.length_of])
    return Match(overload, values, variables)


def _as_member(value: object, parameter: Parameter) -> object:
    """As in pyasc, a constant number may stand for the member of an enum that has that value."""
    if type(value) is not int or parameter.kind not in (Kind.ENUM, Kind.TEMPLATE_ENUM):
        return value
    return next((each for each in find_class(parameter.type) if each.value == value), value)


def _implied_dtype(overload: Overload, variable: str, value: object) -> str | None:
    """What an `int` is passed as, where a type variable is never int32."""
    if not isinstance(value, NUMBERS) or variable not in overload.dtype_columns:
        return None
    column = overload.dtype_columns.index(variable)
    taken = {row.split()[column] for rows in overload.dtypes.values() for row in rows}
    if conversions.dtype_of(value).name != "int32" or "int32" in taken:
        return None
    return "int64" if "int64" in taken else "int16" if taken == {"int16"} else None


def _check_shape(overload: Overload, count: int, kwargs: Mapping[str, Any]) -> Mismatch | None:
    """Checks the number of the arguments, and their keywords."""
    parameters = overload.parameters
    if count > len(parameters):
        return Mismatch(0, f"no overload takes these {count + len(kwargs)} arguments.")
    rest = parameters[count:]
    for keyword in kwargs:
        if all(keyword != each.name for each in rest):
            names = [each.name for each in parameters]
            if keyword in names:
                return Mismatch(1, f"{keyword} is given twice.", keyword)
            advice = suggest(keyword, names)
            closeness = 3 if advice.startswith("Did") else 1
            return Mismatch(closeness, f"there is no parameter '{keyword}'. {advice}", keyword)
    needed = (each for each in rest if each.cpp_name not in overload.supplied)
    if missing := [e.name for e in needed if e.default is None and e.name not in kwargs]:
        return Mismatch(2 if len(missing) == 1 else 1, f"the call lacks {', '.join(missing)}.")
    return None


def _default(parameter: Parameter, variables: Variables) -> Any:
    if parameter.type == "dtype":
        return DataType(parameter.default)
    if parameter.type.partition("<")[0] not in HOMES:
        return parameter.default
    cls = find_class(parameter.type.partition("<")[0])
    if issubclass(cls, enum.Enum):
        return cls[parameter.default]
    if parameter.default:
        return find_class(parameter.default)
    dtype = variables.get(parse_type(parameter.type).variable or "")
    return cls(DataType(dtype)) if dtype else cls()


def why_not_field(value: object, field: Parameter, variables: Variables) -> str | None:
    """What is wrong with a value for a field that is an enum or a struct."""
    return _why_not_object(value, parse_type(field.type), variables)


def _why_not(value: Any, type_: Type, parameter: Parameter, variables: Variables) -> str | None:
    """What is wrong with an argument. Binds the type variable that the argument shows."""
    if parameter.kind >= Kind.TEMPLATE_ENUM and isinstance(value, IRValue):
        return (
            f"must be known at compile time, but is {describe(value)}. If it comes from a"
            " parameter, annotate that with asc.ConstExpr"
        )
    match type_.shape:
        case Shape.NAMED | Shape.ADDRESS:
            return _why_not_object(value, type_, variables)
        case Shape.SCALAR:
            dtype = DataType(type_.name)
            if dtype.is_float():
                return conversions.why_not_element(value, dtype)
            return conversions.why_not_integer(value)
        case Shape.VARIABLE:
            if isinstance(value, NUMBERS) and not variables.get(type_.name):
                variables[type_.name] = conversions.dtype_of(value).name
            return conversions.why_not_element(value, DataType(variables.get(type_.name) or "void"))
        case Shape.DTYPE if isinstance(value, DataType) and not value.is_void():
            return _bind(parameter.cpp_name, value.name, variables)
        case Shape.DTYPE:
            return f"must be a dtype, such as asc.float32, not {describe(value)}"
        case Shape.ARRAY:
            return _why_not_array(value, type_, parameter, variables)
        case Shape.STRING:
            advice = ". To print run-time values in an f-string, use print()"
            return None if isinstance(value, str) else f"must be a constant string{advice}"
    return _why_not_items(value, type_.name.removesuffix("..."))


def _why_not_items(items: Sequence[object], kind: str) -> str | None:
    if kind == "any":
        wrong = [each for each in items if not isinstance(each, (*NUMBERS, str, Address))]
        return f"must be numbers or strings, not {describe(wrong[0])}" if wrong else None
    wrong = [
        e for e in items if not isinstance(e, find_class(kind)) and conversions.why_not_integer(e)
    ]
    if wrong or not items:
        return f"must be integers or {kind}s, not {describe(wrong[0]) if wrong else 'nothing'}"
    return None


def _why_not_object(value: object, type_: Type, variables: Variables) -> str | None:
    if isinstance(value, records.AnyRecord) and type_.shape is Shape.NAMED:
        fits = records.class_of(value) is find_class(type_.name)
        return None if fits else f"must be a {type_.name}, not a {records.class_of(value).__name__}"
    if type_.memories and not (isinstance(value, Address) and value.memory in type_.memories):
        local = f"an address in {' or '.join(type_.memories)}"
        wanted = "a GlobalAddress" if type_.memories == ("GM",) else local
        cure = ". Get a tensor's with asc.address_of" * isinstance(value, Tensor)
        return f"must be {wanted}, not {describe(value)}{cure}"
    if not (type_.memories or isinstance(value, find_class(type_.name))):
        return f"must be a {type_.name}, not {describe(value)}"
    if isinstance(value, tuple):
        return configs.why_not_config(value)
    if type_.element is None or type_.is_bytes or is_open(value):
        return None
    assert isinstance(value, Instance | Address)
    if value._arguments[0] is None:
        return "has no address yet. Call set_global_buffer on it first"
    element = str(value._arguments[0])
    if type_.element.shape is Shape.VARIABLE:
        return _bind(type_.element.name, element, variables)
    return None if element == type_.element.name else f"must hold {type_.element}, not {element}"


def is_open(value: object) -> bool:
    """Whether it is a struct that takes its dtype from the first call that it is given to."""
    return isinstance(value, Parameters) and None in value._arguments


def _bind(variable: str, dtype: str, variables: Variables) -> str | None:
    expected = variables[variable] = variables.get(variable) or dtype
    if expected == dtype:
        return None
    return (
        f"must hold {expected} like the operands before it, not {dtype}. Convert it with asc.cast,"
        " or view its bytes with reinterpret_cast"
    )


def _why_not_array(
    value: object, type_: Type, parameter: Parameter, variables: Variables
) -> str | None:
    assert type_.element is not None
    if not isinstance(value, list | tuple | Array):
        return f"must be a list, not {describe(value)}"
    least = 1 if isinstance(parameter.least_length, str) else parameter.least_length
    least = least or type_.length or int(parameter.default != ())
    if not least <= len(value) <= (type_.length or len(value)):
        wanted = least if least == type_.length else f"{least} to {type_.length}"
        return f"must have {wanted if type_.length else 'some'} items, not {len(value)}"
    if isinstance(value, Array):
        return None if value.dtype.is_int() or not type_.variable else "must hold integers"
    reasons = (_why_not(each, type_.element, parameter, variables) for each in value)
    return next((f"has an item that {reason}" for reason in reasons if reason), None)


def _check_chip(match: Match, soc: Soc) -> Mismatch | None:
    overload, architecture = match.overload, soc.architecture
    row = " ".join(
        match.variables.get(column) or getattr(match.values.get(column), "name", "")
        for column in overload.dtype_columns
    )
    rows = overload.dtypes.get(architecture.name, ())
    if architecture.name in overload.chips and (not rows or row in rows):
        return None
    titles = {name: each.title for name, each in known_chips().architectures.items()}
    having = [n for n in overload.chips if not overload.dtypes or row in overload.dtypes[n]]
    others = " and the ".join(titles[name] for name in having)
    if architecture.name not in overload.chips:
        cure = f' It is for the {others}: give asc.jit soc="{having[0]}".' if having else ""
        return Mismatch(100, f"the {architecture.title} does not have this form.{cure}")
    elsewhere = f" The {others} can." if having else ""
    near = _nearest(rows, row)
    shown = "; ".join(each.replace(" ", ", ") for each in near[:_MOST_ROWS])
    shown += "; and more, which its page lists" if len(near) > _MOST_ROWS else ""
    return Mismatch(
        101,
        f"the {architecture.title} cannot do this with {row.replace(' ', ', ')}. It takes:"
        f" {shown}.{elsewhere}",
    )


def _check_constants(match: Match, soc: Soc) -> Mismatch | None:
    parameters, values = match.overload.parameters, match.values
    for each in parameters:
        if isinstance(each.least_length, str):
            counter = next(other for other in parameters if other.cpp_name == each.least_length)
            wanted, length = values[counter.cpp_name], len(values[each.cpp_name])
            if isinstance(wanted, int) and length < wanted:
                reason = f"must have {wanted} items, since {counter.name} is {wanted}, not {length}"
                return Mismatch(102, f"{each.name} {reason}.", each.name)
    for condition, cure in match.overload.requirements:
        known = {CHIP: soc.architecture.name, **match.variables, **values}
        given = {name: getattr(known[name], "name", known[name]) for name in names_in(condition)}
        if not holds(condition, given):
            spelled = {each.cpp_name: each.name for each in parameters}
            shown = (f"{spelled.get(name, name)} is {value}" for name, value in given.items())
            return Mismatch(102, f"{', '.join(shown)}. {cure}")
    return None


def _nearest(rows: Sequence[str], row: str) -> Sequence[str]:
    """The likeliest cures: rows that differ only in the last column, or all, closest first."""
    near = [each for each in rows if each.rpartition(" ")[0] == row.rpartition(" ")[0]]
    return near or sorted(rows, key=lambda each: sum(map(operator.ne, each.split(), row.split())))
