"""Expands an entry that stands for a family of names, such as `__float2int_$(rounding)`.

Each `$(table)` in the name is a table of `variants`. The entry is copied for each choice of their
rows. In the copy `$(table)` is the row's key, and `$(table.column)` one of its values.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from asc_catalog import documents
from asc_catalog.errors import CatalogError, Location, unknown

_PLACEHOLDER = re.compile(r"\$\((\w+)(?:\.(\w+))?\)")
_SECTIONS = ("functions", "structs", "enums", "constants", "handwritten")
_Choice = Mapping[str, tuple[str, Any]]
"""For each table, the key and the values of a row."""


def expand_variants(of_layer: Mapping[str, Any], family: documents.Mapping) -> None:
    """Replaces each such entry of a family's file with its members."""
    tables = {**of_layer, **_take_tables(family)}
    for section in _SECTIONS:
        _expand(family, section, tables)
    classes = family.get("classes")
    for owner in classes.values() if isinstance(classes, dict) else ():
        if isinstance(owner, documents.Mapping):
            _expand(owner, "methods", {**tables, **_take_tables(owner)})


def _expand(holder: documents.Mapping, section: str, tables: Mapping[str, Any]) -> None:
    written = holder.get(section)
    if not isinstance(written, documents.Mapping):
        return
    expanded = holder[section] = documents.Mapping(written.location)
    for pattern, entry in written.items():
        at = written.locations[pattern]
        is_family = _PLACEHOLDER.search(pattern) and isinstance(entry, documents.Mapping)
        for name, member in _members(pattern, entry, tables) if is_family else [(pattern, entry)]:
            if first := expanded.locations.get(name):
                raise CatalogError(at, f"'{name}' is already given on line {first.line}.")
            expanded[name], expanded.locations[name] = member, at


def _take_tables(holder: documents.Mapping) -> Mapping[str, Any]:
    tables = holder.pop("variants", {})
    if not isinstance(tables, dict):
        raise CatalogError(holder.locations["variants"], "`variants` must be a mapping of tables.")
    return tables


def _members(
    pattern: str, entry: documents.Mapping, outer: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    tables, at = {**outer, **_take_tables(entry)}, entry.location
    lacking = entry.pop("without", [])
    if not isinstance(lacking, list):
        raise CatalogError(entry.locations["without"], "`without` must be a list of names.")
    used = dict.fromkeys(table for table, _ in _PLACEHOLDER.findall(pattern))
    for table in used:
        if table not in tables:
            raise unknown(at, "table of `variants` called", table, tables)
        if not (isinstance(tables[table], dict) and tables[table]):
            raise CatalogError(at, f"the table '{table}' must be a mapping, with a row or more.")
    rows = itertools.product(*(tables[table].items() for table in used))
    choices = (dict(zip(used, each, strict=True)) for each in rows)
    named = {str(_filled(pattern, choice, at)): choice for choice in choices}
    for name in lacking:
        if str(name) not in named:
            raise unknown(entry.locations["without"], "member called", str(name), named)
    return ((name, _filled(entry, each, at)) for name, each in named.items() if name not in lacking)


def _filled(node: Any, choice: _Choice, at: Location) -> Any:
    """A placeholder that is a whole value may stand for a list, a mapping or null."""
    if isinstance(node, documents.Mapping):
        copy = documents.Mapping(node.location)
        copy.locations = node.locations
        copy.update((key, _filled(each, choice, node.locations[key])) for key, each in node.items())
        return copy
    if isinstance(node, list):
        return [_filled(each, choice, at) for each in node]
    if not isinstance(node, str) or "$" not in node:
        return node
    if whole := _PLACEHOLDER.fullmatch(node):
        return _cell(whole, choice, at)
    return _PLACEHOLDER.sub(lambda each: str(_cell(each, choice, at)), node)


def _cell(placeholder: re.Match[str], choice: _Choice, at: Location) -> Any:
    table, column = placeholder.groups()
    if table not in choice:
        raise unknown(at, "table in this entry's name called", table, choice)
    key, row = choice[table]
    if column is None:
        return key
    cells = row if isinstance(row, dict) else {"text": row}
    if column not in cells:
        raise unknown(at, f"column of the row '{key}' called", column, cells)
    return cells[column]
