"""Finds the example that a family's page opens with, and that the tests run.

It is the file `<family>_example.py` beside the family's YAML, or `.asc` if only C++ has the names.
"""

import enum
from dataclasses import dataclass
from pathlib import Path

from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.host.families import HostFamily
from asc_catalog.model import Catalog, Family

AnyFamily = Family | HostFamily


class Use(enum.Enum):
    """What an example does when it is run."""

    LAUNCHES = enum.auto()
    """It launches a kernel on the model, and compares the result with NumPy's."""
    EMITS = enum.auto()
    """It only emits a kernel, since the model refuses the family."""
    HOST = enum.auto()
    """It has no kernel."""
    PROGRAM = enum.auto()
    """It is a C++ program, whose status is 0 if its result is right."""
    NEEDS_CANN = enum.auto()
    """It is a C++ program for the host, whose calls the model refuses."""


@dataclass(frozen=True)
class Example:
    path: Path
    text: str
    use: Use


def families_by_slug(catalog: Catalog) -> dict[str, AnyFamily]:
    families: tuple[AnyFamily, ...] = (*catalog.families, *catalog.host)
    return {each.slug: each for each in families}


def example_path(catalog: Catalog, family: AnyFamily) -> Path:
    """Where its own example in Python belongs. The suffix keeps `copy.py` from hiding a module."""
    folder = "host_tiling" if isinstance(family, HostFamily) else f"apis/{family.layer}"
    return catalog.root / folder / f"{family.name}_example.py"


def example_of(catalog: Catalog, family: AnyFamily) -> Example | None:
    """Its own, or that of the family which its `example` names."""
    own = _own_example(catalog, family)
    if family.example is None:
        return own
    slug, location = family.example
    families = families_by_slug(catalog)
    if slug not in families:
        raise unknown(location, "family", slug, families)
    if own:
        raise CatalogError(location, f"it also has {own.path.name}. Remove that, or this line.")
    if further := families[slug].example:
        cause = f"'{slug}' has no example of its own. Write '{further[0]}'."
        raise CatalogError(location, cause)
    return _own_example(catalog, families[slug])


def _own_example(catalog: Catalog, family: AnyFamily) -> Example | None:
    script = example_path(catalog, family)
    paths = [each for each in (script, script.with_suffix(".asc")) if each.is_file()]
    if not paths:
        return None
    path, place = paths[0], Location(str(paths[0]), 1)
    if len(paths) > 1:
        raise CatalogError(place, f"a family has one example. Remove this or {paths[1].name}.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CatalogError(place, "it is not UTF-8. Save it as that.") from None
    return Example(path, text, _use_of(family, in_python=path == script))


def _use_of(family: AnyFamily, in_python: bool) -> Use:
    if not in_python:
        refused = isinstance(family, HostFamily) and not family.provided
        return Use.NEEDS_CANN if refused else Use.PROGRAM
    if isinstance(family, HostFamily):
        return Use.HOST
    executed = [each.on_model for each in family.callables]
    executed += (bool(each.model) for each in family.handwritten)
    return Use.EMITS if executed and not any(executed) else Use.LAUNCHES
