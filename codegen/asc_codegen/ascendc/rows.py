"""Looks up the emitter's rows, which were generated from the catalog."""

import importlib
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from asc_codegen.generated import layers_for


class Row(NamedTuple):
    """How one op becomes a C++ call."""

    style: Literal["function", "pointee", "method", "subscript", "constructor", "expression"]
    """A `pointee` is the object that a function's result points at."""
    callee: str
    names: tuple[str, ...]
    """The op's operands and attributes: required arguments, required template parameters,
    optional arguments, optional template parameters. A method's first is `self`."""
    param_type_lists: tuple[int, ...]
    """The code of each name's `Kind`."""
    template: tuple[int, ...]
    """For each of the C++ template parameters, the index of the name that gives it."""
    arguments: tuple[int, ...]
    """The same for the C++ arguments."""
    defaults: Mapping[str, object]
    """The template arguments that C++ assumes."""
    enums: Mapping[str, str]
    """What stands before the member of each enum."""
    lvalues: tuple[str, ...]
    """The operands and template arguments that are taken by reference, and so need a name."""
    typed_zeros: Mapping[str, str]
    """The integers for which a bare 0 would also match another overload's array."""
    pointers: tuple[str, ...]
    """The objects whose addresses the call takes."""
    casts: bool
    """Whether the result is an integer for which C++ may give a pointer."""
    include: str | None
    """The header that it needs, beyond `kernel_operator.h`."""
    wrappings: Mapping[str, tuple[str, str]]
    """What stands before and after an argument, such as a cast."""

    def wrapped(self, index: int, text: str) -> str:
        around = self.wrappings.get(self.names[index])
        return text.join(around) if around else text


class ClassRow(NamedTuple):
    """How a type is spelled. Each template parameter has an enum prefix and a default."""

    name: str
    template: tuple[tuple[str, object], ...]
    fields: Mapping[str, str]
    """For each field, what stands before the member, if it is of an enum."""
    constants: Mapping[tuple[object, ...], str]
    """The values of a struct that have a name."""
    as_type: bool
    """Whether a value of the struct is a type, whose template's arguments are the fields."""
    include: str | None
    cube_only_macro: str | None
    """What a kernel that has only cube cores defines before it includes that header."""


def _find(table: str, key: str) -> Any:
    layers = (
        importlib.import_module(f"asc_codegen.generated.{layer}") for layer in layers_for(key)
    )
    return next(getattr(layer, table)[key] for layer in layers if key in getattr(layer, table))


@cache
def find_row(op_name: str) -> Row:
    return Row(*_find("ROWS", op_name.removeprefix("ascendc.")))


@cache
def find_class_row(class_name: str) -> ClassRow:
    return ClassRow(*_find("CLASSES", class_name))
