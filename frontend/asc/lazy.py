"""Lets a package export names, and its own submodules, without importing them first."""

import importlib
from collections.abc import Callable, Mapping
from typing import Any


def export_lazily(
    namespace: dict[str, Any], modules: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, given the module that has each name."""
    package = namespace["__name__"]

    def find(name: str) -> Any:
        if name in modules:
            namespace[name] = getattr(importlib.import_module(modules[name]), name)
            return namespace[name]
        if name.isidentifier() and not name.startswith("_"):
            try:
                return importlib.import_module(f"{package}.{name}")
            except ModuleNotFoundError as error:
                if error.name != f"{package}.{name}":
                    raise
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find, lambda: sorted({*namespace, *modules}), sorted(modules)
