"""Where something stands in the catalog, and the error for what is wrong there."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    """A line of a catalog file."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class CatalogError(Exception):
    """A catalog file is wrong."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(f"{location}: {cause}")
        self.location = location


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them if they are few."""
    names = list(known)
    if close := difflib.get_close_matches(name, names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Write one of: {', '.join(names)}." if 0 < len(names) <= 20 else "Check its spelling."


def unknown(location: Location, what: str, name: str, known: Iterable[str]) -> CatalogError:
    """The error for a name that nothing defines."""
    return CatalogError(location, f"there is no {what} '{name}'. {suggest(name, known)}")


def unread_version(found: object, known: int) -> str:
    """Why a stored file is refused whose format has the version `found`."""
    if type(found) is int and found > known:
        return f"has the version {found}, and this SDK reads {known}. Install a later asc-sdk."
    given = "no version" if found is None else f"the version {found!r:.40}"
    return f"has {given}, which no SDK writes. Give it 'version: {known}'."
