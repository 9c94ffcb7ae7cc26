"""Resolves the conditions that an overload puts on its template's arguments."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from asc_catalog.conditions import CHIP, Operand, names_in, to_cpp
from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.kinds import Kind
from asc_catalog.model import Param, Requirement
from asc_catalog.resolve.scope import Merged, Scope


def resolve_requirements(
    spec: Merged, params: Sequence[Param], scope: Scope
) -> Iterator[Requirement]:
    """Those of all levels add up."""
    constants = {p.name: p for p in params if p.kind in (Kind.TEMPLATE_ENUM, Kind.TEMPLATE_VALUE)}
    for level in spec.specs:
        for condition, cure in (getattr(level, "requires", None) or {}).items():
            location = level.at("requires")
            try:
                cpp = to_cpp(condition, partial(_spell, constants, scope, location))
            except ValueError as error:
                raise CatalogError(location, f"'{condition}' is no condition: {error}.") from None
            yield Requirement(condition, None if CHIP in names_in(condition) else cpp, cure)


def _spell(
    constants: Mapping[str, Param], scope: Scope, location: Location, own: Operand, other: Operand
) -> str:
    """Also checks that the operand exists."""
    for each in (own, other):
        if isinstance(each, ast.Name) and each.id not in (CHIP, *constants):
            raise unknown(location, "template parameter", each.id, constants)
    if not isinstance(own, str):
        return own.id if isinstance(own, ast.Name) else str(int(own))
    if not isinstance(other, ast.Name):
        raise ValueError(f"'{own}' is compared with no parameter")
    if other.id == CHIP:
        if own not in scope.chips.architectures:
            raise unknown(location, "architecture", own, scope.chips.architectures)
        return own
    name = constants[other.id].type.name
    enum = scope.enums.get(name)
    if enum is None or own not in enum.members:
        raise unknown(location, f"member of {name} called", own, enum.members if enum else ())
    return f"{name}::{own}"
