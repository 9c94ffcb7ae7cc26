"""Writes everything that is made from the catalog: `python -m asc_catalog.generate`."""

import argparse
import gc
import importlib
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from asc_catalog.errors import CatalogError
from asc_catalog.loader import load_catalog
from asc_catalog.model import Catalog
from asc_catalog.rendering import GeneratedFile


class Group(NamedTuple):
    """Generators that run together, and the folders that hold nothing but their output."""

    generators: tuple[str, ...]
    folders: tuple[str, ...]


GROUPS = {
    "python": Group(
        ("chips", "stubs", "ir_ops", "emitter_rows"),
        (
            "api_catalog/asc_catalog/generated",
            "ir/asc_ir/generated",
            "codegen/asc_codegen/generated",
            "frontend/asc/language/generated",
        ),
    ),
    "model": Group(("model",), ("runtime/model/generated",)),
    "docs": Group(("pages",), ("docs/api",)),
    "tests": Group(("unit_tests",), ("tests/generated",)),
}


def write_outputs(catalog: Catalog, out: Path, groups: Iterable[str] = GROUPS) -> None:
    """Writes the files whose text has changed, and removes those that are no longer made."""
    for group in (GROUPS[name] for name in groups):
        modules = (importlib.import_module(f"asc_catalog.generators.{m}") for m in group.generators)
        files: list[GeneratedFile] = [file for each in modules for file in each.generate(catalog)]
        wanted = {out / file.path: file.text.encode() for file in files}
        for folder in group.folders:
            for path in list((out / folder).rglob("*")):
                if path.is_file() and path not in wanted and path.suffix != ".pyc":
                    path.unlink()
        for path, content in wanted.items():
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m asc_catalog.generate", description=__doc__)
    parser.add_argument("--catalog", type=Path, default=Path("api_catalog"), help="its folder")
    parser.add_argument("--out", type=Path, default=Path(), help="the root of the source tree")
    parser.add_argument("--only", action="append", choices=GROUPS, help="may be repeated")
    options = parser.parse_args(argv)
    try:
        write_outputs(load_catalog(options.catalog), options.out, options.only or GROUPS)
    except CatalogError as error:
        sys.stderr.write(f"error: {error}\n")
        return 1
    return 0


if __name__ == "__main__":
    gc.disable()  # The catalog lives to the end, and looking through it takes a third of the time.
    sys.exit(main())
