"""Digests of values, of source trees and of the installed SDK, from which cache keys are made."""

import functools
import hashlib
import importlib.util
import os
from collections.abc import Iterator
from pathlib import Path

_PACKAGES = ("asc", "asc_catalog", "asc_codegen", "asc_ir", "asc_runtime")

# What is read at run time. The YAML and the templates act only through the files made from them,
# and kernels bind to the model's library when they are loaded, not when they are built.
_SOURCE_SUFFIXES = (".py", ".h", ".inc")


def digest(*parts: str | bytes) -> str:
    """A hexadecimal SHA-256 of `parts`, in which the bounds between the parts count."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        state.update(len(data).to_bytes(8, "little"))
        state.update(data)
    return state.hexdigest()


def tree_digest(root: Path) -> str:
    """A digest of the sources under `root`, by relative name and content: no date, no place."""
    return digest(*_names_and_contents(root))


def _names_and_contents(folder: Path) -> Iterator[str | bytes]:
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    for entry in entries:
        if entry.is_dir():
            if entry.name != "__pycache__":
                yield from (f"{entry.name}/", *_names_and_contents(folder / entry.name), "..")
        elif entry.name.endswith(_SOURCE_SUFFIXES) and entry.is_file():
            yield from (entry.name, (folder / entry.name).read_bytes())


@functools.cache
def sdk_fingerprint() -> str:
    """A digest that changes whenever the installed SDK does, in an editable install too."""
    specs = filter(None, map(importlib.util.find_spec, _PACKAGES))
    roots = (root for spec in specs for root in spec.submodule_search_locations or ())
    return digest(*(tree_digest(Path(root)) for root in roots))
