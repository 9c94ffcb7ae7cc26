"""Splits a Python value into the part that is known at compile time and its run-time leaves.

Variables, conditional expressions, and the arguments and results of helpers all go through this.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from xdsl.dialects.builtin import IntAttr, StringAttr
from xdsl.ir import Attribute, SSAValue

from asc.language.bases import Instance
from asc.language.core.array import Array
from asc.language.core.ir_value import Address, Handle, IRValue, LocalAddress, PlainValue, TileValue
from asc.lowering.builder import Builder
from asc.lowering.configs import attribute_of
from asc.lowering.conversions import convert, dtype_of, widen
from asc.lowering.records import record_type
from asc.source.descriptions import describe, is_data
from asc_ir import types


@dataclass(frozen=True)
class Leaf:
    """One run-time value."""

    cls: type[IRValue]
    arguments: tuple[Any, ...]

    @property
    def ir_type(self) -> Attribute:
        return _ir_type(self)


@dataclass(frozen=True)
class Fixed:
    """One particular Python object: a constant, or a handle that is the same on every path."""

    value: Any = field(compare=False)
    key: Hashable


@dataclass(frozen=True)
class Group:
    """A tuple, a list, or a dict with these keys."""

    cls: type
    parts: tuple[Layout, ...]
    keys: Fixed | None = None


Layout = Leaf | Fixed | Group


@cache
def _ir_type(leaf: Leaf) -> Attribute:
    cls, arguments = leaf.cls, leaf.arguments
    if issubclass(cls, Instance):
        given = (attribute_of(each) if isinstance(each, tuple) else each for each in arguments)
        return types.object_type(cls._class_name, *given)
    if issubclass(cls, TileValue):  # The vector unit has no bools, so those are 0 and 1.
        dtype, shape = arguments
        rows, columns = (1, 1, *shape)[-2:]
        return types.TileType.of(rows, columns, "float32" if dtype.name == "bool" else dtype.name)
    if not issubclass(cls, PlainValue | Address | Array):
        return record_type(arguments[0])
    element = types.SCALAR_TYPES[arguments[0].name]
    if cls is Array:
        return types.ArrayType(IntAttr(arguments[1]), element)
    if cls is LocalAddress:
        return types.LocalAddressType(element, StringAttr(arguments[1]))
    return element if cls is PlainValue else types.AddressType(element)


def fixed(value: object) -> Fixed:
    return Fixed(value, describe(value) if is_data(value) else id(value))


def _parts(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value


def layout_of(value: object) -> Layout:
    """The most exact layout: every constant and every handle is fixed."""
    if isinstance(value, PlainValue | Address | TileValue):
        return Leaf(type(value), value._arguments)
    if type(value) in (list, dict) or isinstance(value, tuple):
        keys = fixed(tuple(value)) if isinstance(value, dict) else None
        return Group(type(value), tuple(map(layout_of, _parts(value))), keys)
    return fixed(value)


def loosen(layout: Layout, is_loose: Callable[[Any], bool]) -> Layout:
    """Makes leaves of the numbers and handles that `is_loose` picks."""
    if isinstance(layout, Group):
        return Group(layout.cls, tuple(loosen(p, is_loose) for p in layout.parts), layout.keys)
    if isinstance(layout, Fixed) and is_loose(layout.value):
        if isinstance(layout.value, Handle):
            return Leaf(type(layout.value), layout.value._arguments)
        return Leaf(PlainValue, (dtype_of(layout.value),))
    return layout


def can_vary(value: object) -> bool:
    """Whether a C++ variable could hold it."""
    if isinstance(value, Handle):
        return value._copyable and None not in value._arguments
    return type(value) in (bool, int, float)


def join(first: Layout, second: Layout) -> Layout | None:
    """The layout that takes values of both, if there is one."""
    if first == second:
        return first
    if isinstance(first, Group) and isinstance(second, Group):
        is_alike = first.cls is second.cls and first.keys == second.keys
        if not is_alike or len(first.parts) != len(second.parts):
            return None
        parts = tuple(filter(None, map(join, first.parts, second.parts)))
        return Group(first.cls, parts, first.keys) if len(parts) == len(first.parts) else None
    first, second = loosen(first, can_vary), loosen(second, can_vary)
    if not (isinstance(first, Leaf) and isinstance(second, Leaf)):
        return None
    if first.cls is PlainValue and second.cls is PlainValue:
        return Leaf(PlainValue, (widen(first.arguments[0], second.arguments[0]),))
    return first if first == second else None


def flatten(layout: Layout) -> Iterator[Leaf | Fixed]:
    if isinstance(layout, Group):
        for part in layout.parts:
            yield from flatten(part)
    else:
        yield layout


def leaves(layout: Layout) -> list[Leaf]:
    return [each for each in flatten(layout) if isinstance(each, Leaf)]


def leaf_values(value: Any, layout: Layout) -> Iterator[Any]:
    """The parts of a value that stand at a layout's leaves."""
    if isinstance(layout, Group):
        for part, inner in zip(_parts(value), layout.parts, strict=True):
            yield from leaf_values(part, inner)
    elif isinstance(layout, Leaf):
        yield value


def to_ir(builder: Builder, value: Any, leaf: Leaf) -> SSAValue:
    return convert(builder, value, leaf.arguments[0]) if leaf.cls is PlainValue else value._ir


def rebuild(layout: Layout, values: Iterator[Any]) -> Any:
    """A value with this layout, given the values of its leaves."""
    if not isinstance(layout, Group):
        return next(values) if isinstance(layout, Leaf) else layout.value
    parts = [rebuild(part, values) for part in layout.parts]
    if layout.keys:
        return dict(zip(layout.keys.value, parts, strict=True))
    return parts if layout.cls is list else tuple.__new__(layout.cls, parts)


def wrap(leaf: Leaf, ir: SSAValue, sharing: object) -> IRValue:
    value = leaf.cls._wrap(ir, leaf.arguments)
    if isinstance(value, Handle):
        value._sharing = sharing
    return value
