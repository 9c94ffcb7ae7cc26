"""Reads the C++ prototype of a function of the host."""

import re
from typing import NamedTuple

from asc_catalog.errors import CatalogError, Location

_PROTOTYPE = re.compile(r"(static )?(?:(.+?) )?(\w+)\((.*)\)( const)?")
_DECLARATION = re.compile(r"(.+?) (\w+)(?: = (.+))?")


class Declaration(NamedTuple):
    """A parameter or a field."""

    type: str
    name: str
    default: str | None

    @property
    def bare_type(self) -> str:
        return self.type.removeprefix("const ").rstrip("&")

    @property
    def is_written(self) -> bool:
        return self.type.endswith("&") and not self.type.startswith("const ")


class Prototype(NamedTuple):
    text: str
    result: str | None
    """None for a constructor."""
    name: str
    params: tuple[Declaration, ...]
    is_static: bool
    is_const: bool


def parse_declaration(text: str, location: Location) -> Declaration:
    if match := _DECLARATION.fullmatch(text):
        return Declaration(*match.groups())
    raise CatalogError(location, f"'{text}' is no declaration. Write one such as 'int32_t n = 1'.")


def parse_prototype(text: str, location: Location) -> Prototype:
    text = " ".join(text.split())
    match = _PROTOTYPE.fullmatch(text)
    if match is None:
        raise CatalogError(
            location, f"'{text}' is no prototype. Write one such as 'void F(int n)'."
        )
    static, result, name, params, const = match.groups()
    parts = re.split(r",\s*(?![^<>]*>)", params) if params else ()
    parsed = tuple(parse_declaration(each, location) for each in parts)
    return Prototype(text, result, name, parsed, bool(static), bool(const))
