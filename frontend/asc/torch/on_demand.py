"""`load`: builds an extension in Ascend C if it is out of date, and loads it."""

import ctypes
import functools
import os
import sys
import threading
from dataclasses import dataclass, replace
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, Self

import filelock
import torch
from torch.utils.cpp_extension import get_default_build_root

from asc_runtime.pytorch.flags import Words, anchored, listed, sorted_flags
from asc_runtime.pytorch.recipe import Recipe
from asc_runtime.pytorch.target import Target
from asc_runtime.toolchain.library_steps import LIBRARY
from asc_runtime.toolchain.process import ToolchainError


@dataclass
class _Library:
    """One that this process has loaded, which it can never unload."""

    name: str
    version: int
    path: Path
    modified: int
    has_operators: bool

    @classmethod
    def open(cls, name: str, version: int, path: Path) -> Self:
        operators = len(torch._C._dispatch_get_all_op_names())
        torch.ops.load_library(path)
        has_operators = len(torch._C._dispatch_get_all_op_names()) > operators
        return cls(name, version, path, path.stat().st_mtime_ns, has_operators)

    def is_current(self, recipe: Recipe, target: Target) -> bool:
        # Another process may have built it again.
        is_same = self.path.exists() and self.path.stat().st_mtime_ns == self.modified
        graph = replace(recipe, name=self.name).graph(target, self.path.parent)
        return is_same and graph.is_current()

    @property
    def module_name(self) -> str | None:
        """The sources may spell the name out, and then it has no version."""
        handle, names = ctypes.CDLL(str(self.path)), (self.name, self.name.rpartition("_v")[0])
        found = (each for each in names[: self.version + 1] if hasattr(handle, f"PyInit_{each}"))
        return next(found, None)

    @functools.cached_property
    def module(self) -> ModuleType:
        if self.module_name != self.name:
            raise ImportError(
                f"{self.path} defines no module {self.name}. Write"
                " `PYBIND11_MODULE(TORCH_EXTENSION_NAME, ...)`, or leave is_python_module out."
            )
        loader = ExtensionFileLoader(self.name, str(self.path))
        specification = ModuleSpec(self.name, loader, origin=str(self.path))
        specification.has_location = True
        module = module_from_spec(specification)
        loader.exec_module(module)
        return module


_loaded: dict[str, _Library] = {}
_lock = threading.RLock()


def load(
    name: str,
    sources: Words | str | os.PathLike[str],
    *,
    extra_asc_cflags: Words | None = None,
    extra_cflags: Words | None = None,
    extra_ldflags: Words | None = None,
    extra_include_paths: Words | None = None,
    build_directory: str | os.PathLike[str] | None = None,
    verbose: bool = False,
    is_python_module: bool | None = None,
    backend: Literal["model", "npu"] | None = None,
    npu_arch: str | None = None,
) -> Any:
    """Gives the Python module that the sources define, or else the path of the loaded library.

    Operators of a `TORCH_LIBRARY` are then in `torch.ops`. `extra_cflags` are for C++ sources.
    """
    if not (name.isidentifier() and name.isascii()):
        raise ValueError(f"{name!r} cannot name an extension. Give an identifier, such as my_ops.")
    flags = {
        "asc": listed(extra_asc_cflags, "extra_asc_cflags"),
        "cxx": listed(extra_cflags, "extra_cflags"),
    }
    recipe = Recipe(
        name,
        listed([sources] if isinstance(sources, str | os.PathLike) else sources, "sources"),
        sorted_flags(flags),
        backend,
        npu_arch,
        include_dirs=listed(extra_include_paths, "extra_include_paths"),
        link_flags=anchored(extra_ldflags, "extra_ldflags"),
    )
    target = recipe.target()
    home = Path(build_directory or _default_root(), f"{name}-{target.backend.target}").absolute()
    home.mkdir(parents=True, exist_ok=True)
    with _lock, filelock.FileLock(home / "lock"):
        library = _loaded.get(name)
        if not (library and library.is_current(recipe, target)):
            library = _loaded[name] = _next_version(library, recipe, target, home, verbose=verbose)
        if is_python_module is None:
            is_python_module = library.module_name is not None
        return library.module if is_python_module else str(library.path)


def _next_version(
    last: _Library | None, recipe: Recipe, target: Target, home: Path, *, verbose: bool
) -> _Library:
    if last and last.has_operators:
        raise ToolchainError(
            f"{recipe.name} has changed, but PyTorch cannot drop the operators that it has"
            " registered in this process. Restart Python."
        )
    version = last.version + 1 if last else 0
    if version:
        recipe, home = replace(recipe, name=f"{recipe.name}_v{version}"), home / f"v{version}"
    recipe.announce(target)
    recipe.graph(target, home).build(verbose=verbose)
    return _Library.open(recipe.name, version, home / LIBRARY)


def _default_root() -> Path:
    if root := os.environ.get("TORCH_EXTENSIONS_DIR"):
        return Path(root)
    return Path(get_default_build_root(), f"{sys.implementation.cache_tag}_asc")
