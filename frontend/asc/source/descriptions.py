"""Describes a Python value in text that changes whenever the value, as a kernel sees it, does.

An object that is not plain data is described by its type alone. What a kernel reads from it is
guarded attribute by attribute, so a kernel that is a method does not depend on all of `self`.
"""

import enum
import hashlib
import sys
import types
from collections.abc import Iterator
from typing import Any

from asc.errors import Refusal
from asc.language.core.constexpr import Constant
from asc.language.core.dtype import DataType
from asc.language.core.range import static_range
from asc.language.core.struct import ArrayField, BaseField, Field, Struct, StructField
from asc.source.function import METHODS, SourceFunction

ATOMS = frozenset(
    (type(None), bool, int, float, complex, str, bytes, range, type(...), DataType, static_range)
)
"""Immutable types whose `repr` says all."""
CONTAINERS = (tuple, list, dict, set, frozenset)
_MAX_DEPTH = 50


def is_ours(value: object) -> bool:
    """Whether it is a module, class or function of this SDK, which the cache key already covers."""
    if isinstance(value, types.ModuleType):
        module = value.__name__
    elif isinstance(value, type | types.FunctionType):
        module = value.__module__
    else:
        return False
    return str(module).partition(".")[0] == "asc"


def is_numpy(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray | numpy.generic | numpy.dtype)


def is_plain_class(cls: Any) -> bool:
    """Whether each call makes a new object, whose state is all in its attributes."""
    return cls.__new__ is object.__new__


def parts(value: Any) -> Iterator[Any]:
    """The values within a container, a bound method or a `ConstExpr`, in a repeatable order."""
    if isinstance(value, CONTAINERS) and (attributes := getattr(value, "__dict__", None)):
        for item in attributes.items():
            yield from item
    if isinstance(value, dict):
        for item in value.items():
            yield from item
    elif isinstance(value, CONTAINERS):
        yield from value
    elif isinstance(value, slice):
        yield from (value.start, value.stop, value.step)
    elif isinstance(value, METHODS):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, types.BuiltinMethodType):
        yield value.__self__
    elif isinstance(value, Constant):
        yield value.value


def is_composite(value: object) -> bool:
    return isinstance(value, (*CONTAINERS, slice, *METHODS, Constant)) or (
        isinstance(value, types.BuiltinMethodType)
        and not isinstance(value.__self__, types.ModuleType | None)
    )


def is_data(value: object) -> bool:
    """Whether its description says everything about it."""
    if is_composite(value):
        return all(map(is_data, parts(value)))
    return type(value) in ATOMS or isinstance(value, enum.Enum) or is_numpy(value)


def is_frozen(value: object) -> bool:
    """Whether the same object always has the same description."""
    if isinstance(value, list | dict | set) or is_numpy(value):
        return False
    if isinstance(value, CONTAINERS) and hasattr(value, "__dict__"):
        return False
    return all(map(is_frozen, parts(value)))


def describe(value: Any, *, deep: bool = False, depth: int = 0) -> str:
    """With `deep`, all of an object's state is part of its description.

    Where that cannot be seen, its identity is, so the caller must keep the object alive.
    """
    kind = type(value)
    if kind in ATOMS:
        return hex(value) if kind is int else repr(value)
    if depth > _MAX_DEPTH:
        raise Refusal(f"a kernel cannot use data that is nested more than {_MAX_DEPTH} deep.")
    if is_composite(value):
        inner = [describe(each, deep=deep, depth=depth + 1) for each in parts(value)]
        title = value.__name__ if isinstance(value, types.BuiltinMethodType) else _class(kind)
        return f"{title}({', '.join(inner)})"
    if isinstance(value, enum.Enum):
        return f"{_class(kind)}.{value.name}={describe(value.value, depth=depth + 1)}"
    if is_numpy(value):
        content = hashlib.sha256(value.tobytes()).hexdigest() if hasattr(value, "tobytes") else ""
        return f"{kind.__name__}[{getattr(value, 'dtype', value)}{value.shape}]{content}"
    if named := _named(value):
        return f"{named} at {id(value)}" if deep else named
    own = next((base.__repr__(value) for base in (int, float, str) if isinstance(value, base)), "")
    return f"<{_class(kind)}>{own}{_state(value, depth + 1) if deep else ''}"


def _state(value: Any, depth: int) -> str:
    if hasattr(type(value), "tolist"):  # A tensor, whose `repr` leaves elements and digits out.
        return f"{getattr(value, 'dtype', '')}{value.tolist()!r}"
    if not hasattr(value, "__dict__"):
        return repr(value)
    is_plain = is_plain_class(type(value)) or isinstance(value, types.SimpleNamespace)
    return describe(vars(value), deep=True, depth=depth) if is_plain else f"at {id(value)}"


def _named(value: object) -> str | None:
    """The description of a module, a class or a function."""
    match value:
        case SourceFunction():
            return f"jit {value.digest}"
        case types.ModuleType():
            return f"module {value.__name__}"
        case type():
            return _class(value)
        case types.FunctionType() if not is_ours(value):
            return f"function {value.__qualname__} {_code(value.__code__)}"
    module, name = getattr(value, "__module__", None), getattr(value, "__name__", None)
    return f"{module}.{name}" if callable(value) and isinstance(name, str) else None


def _class(cls: type) -> str:
    name = f"{cls.__module__}.{cls.__qualname__}"
    if issubclass(cls, Struct):
        fields = ", ".join(f"{key}: {_field(each)}" for key, each in cls.struct_fields.items())
        return f"{name}{{{fields}; {cls.struct_pack}}}"
    return name + repr(getattr(cls, "_fields", "")) if issubclass(cls, tuple) else name


def _field(field: BaseField) -> str:
    if isinstance(field, ArrayField):
        return f"{field.name} {field.element.dtype}[{field.length}] = {field.default!r}"
    assert isinstance(field, Field | StructField)
    type_ = _class(field.struct_cls) if isinstance(field, StructField) else field.dtype
    return f"{field.name} {type_} = {field.default!r}"


def _code(code: types.CodeType) -> str:
    constants = [
        _code(each) if isinstance(each, types.CodeType) else repr(each) for each in code.co_consts
    ]
    lines = [line - code.co_firstlineno for *_, line in code.co_lines() if line]
    names = code.co_names, code.co_varnames, code.co_freevars
    shape = code.co_argcount, code.co_kwonlyargcount, code.co_flags
    return hashlib.sha256(repr((code.co_code, constants, names, shape, lines)).encode()).hexdigest()
