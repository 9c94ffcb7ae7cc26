"""The structs that only templates take, which are named tuples of constants in Python."""

import enum
from functools import cache
from typing import Any, get_type_hints

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, StringAttr, i64
from xdsl.ir import Attribute

from asc.language.core.dtype import DataType
from asc.lowering.conversions import describe
from asc_ir import types


@cache
def _field_types(cls: Any) -> tuple[Any, ...]:
    return tuple(get_type_hints(cls).values())


def _fits(value: object, wanted: Any) -> bool:
    if issubclass(wanted, enum.Enum):  # As in pyasc, a member's number will do.
        return isinstance(value, wanted) or (type(value) is int and value in list(wanted))
    return isinstance(value, DataType if wanted is DataType else int)


def why_not_config(config: Any) -> str | None:
    for (name, value), wanted in zip(
        config._asdict().items(), _field_types(config.__class__), strict=True
    ):
        if not _fits(value, wanted):
            return f"needs a constant {wanted.__name__} for {name}, not {describe(value)}"
    return None


def _field(value: Any, wanted: Any) -> Attribute:
    if wanted is DataType:
        return types.SCALAR_TYPES[value.name]
    if wanted is bool:
        return IntegerAttr.from_bool(bool(value))
    return IntegerAttr(int(value), i64) if wanted is int else StringAttr(wanted(value).name)


def attribute_of(config: Any) -> Attribute:
    """Its fields, each as the type that it is declared with."""
    return ArrayAttr(map(_field, config, _field_types(config.__class__)))
