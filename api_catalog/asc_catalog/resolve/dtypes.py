"""Resolves which chips have an overload, and with which dtypes."""

import itertools
from collections.abc import Mapping, Sequence

from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.model import Param
from asc_catalog.resolve.scope import Merged, Scope
from asc_catalog.scalars import SCALARS
from asc_catalog.types import Shape

Rows = tuple[tuple[str, ...], ...]


def resolve_columns(spec: Merged, params: Sequence[Param]) -> tuple[Param, ...]:
    """The parameters that the rows of `dtypes` give values for."""
    names = spec.get("dtype_columns")
    if names is None:
        return tuple(p for p in params if p.type.shape is Shape.DTYPE and not p.twin_of)
    by_name = {param.name: param for param in params}
    for name in names:
        if name not in by_name:
            raise unknown(spec.at("dtype_columns"), "parameter", name, by_name)
    return tuple(by_name[name] for name in names)


def resolve_dtypes(spec: Merged, columns: Sequence[Param], scope: Scope) -> dict[str, Rows]:
    """The rows for each architecture. An inner `dtypes` replaces those that it names, `{}` all."""
    written: dict[str, tuple[list[str], Location]] = {}
    for level in spec.specs:
        if getattr(level, "dtypes", None) == {}:
            written.clear()
        for key, rows in (getattr(level, "dtypes", None) or {}).items():
            location = level.source["dtypes"].locations[key]
            for name in key.split():
                written[_architecture(name, scope, location)] = rows, location
    return {
        name: _expand(*written[name], columns, scope)
        for name in scope.chips.architectures
        if name in written
    }


def resolve_chips(spec: Merged, dtypes: Mapping[str, Rows], scope: Scope) -> tuple[str, ...]:
    """The architectures that `chips` names, and that have a dtype if `dtypes` is given."""
    named = {
        _architecture(str(name), scope, spec.at("chips"))
        for name in spec.get("chips") or scope.chips.architectures
    }
    chips = tuple(
        name
        for name in scope.chips.architectures
        if name in named and (not dtypes or dtypes.get(name))
    )
    if not chips:
        raise CatalogError(spec.at("dtypes"), "no chip has this overload. Give it `dtypes`.")
    return chips


def resolve_reserves(spec: Merged, scope: Scope) -> list[str]:
    names = spec.get("reserves") or ()
    return [_architecture(str(name), scope, spec.at("reserves")) for name in names]


def resolve_model_lacks(spec: Merged, scope: Scope) -> frozenset[str]:
    """The model's vector unit has no arithmetic for the opaque types, so lanes refuse them too."""
    cells = spec.get("model_lacks") or ()
    named = {
        each
        for cell in cells
        for each in _words(cell, SCALARS, "dtype", scope, spec.at("model_lacks"))
    }
    opaque = {name for name, each in SCALARS.items() if each.kind == "opaque"}
    return frozenset(named | opaque if spec.get("lanes") else named)


def _architecture(name: str, scope: Scope, location: Location) -> str:
    if name not in scope.chips.architectures:
        raise unknown(location, "architecture", name, scope.chips.architectures)
    return name


def _expand(rows: list[str], location: Location, columns: Sequence[Param], scope: Scope) -> Rows:
    expanded: list[tuple[str, ...]] = []
    for row in rows:
        cells = row.split()
        if len(cells) != len(columns):
            names = ", ".join(column.name for column in columns) or "none"
            raise CatalogError(location, f"'{row}' needs one word for each column ({names}).")
        choices = (_cell(*pair, scope, location) for pair in zip(cells, columns, strict=True))
        expanded += itertools.product(*choices)
    return tuple(dict.fromkeys(expanded))


def _cell(cell: str, column: Param, scope: Scope, location: Location) -> list[str]:
    enum = scope.enums.get(column.type.name)
    return _words(cell, enum.members if enum else SCALARS, str(column.type), scope, location)


def _words(
    cell: str, known: Mapping[str, object], noun: str, scope: Scope, location: Location
) -> list[str]:
    words = [each for word in cell.split("|") for each in scope.layer.dtype_sets.get(word, [word])]
    for word in words:
        if word not in known:
            raise unknown(location, noun, word, [*known, *scope.layer.dtype_sets])
    return words
