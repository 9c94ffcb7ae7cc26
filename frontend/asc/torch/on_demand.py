"""`load`: builds an extension in Ascend C if it is out of date, and loads it."""

import ctypes
import importlib.util
import os
import sys
import threading
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import filelock
import torch
from torch.utils.cpp_extension import get_default_build_root

from asc_runtime.pytorch.flags import Words, anchored, listed, sorted_flags
from asc_runtime.pytorch.recipe import Recipe
from asc_runtime.toolchain.library_steps import LIBRARY
from asc_runtime.toolchain.process import ToolchainError


class _Loaded(NamedTuple):
    version: int
    folder: Path
    modified: int
    result: Any
    has_operators: bool


_loaded: dict[str, _Loaded] = {}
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
    home = Path(build_directory or _default_root() / f"{name}-{target.backend.target}").absolute()
    home.mkdir(parents=True, exist_ok=True)
    with _lock, filelock.FileLock(home / "lock"):
        version = 0
        if last := _loaded.get(name):
            library = last.folder / LIBRARY
            is_same = library.exists() and library.stat().st_mtime_ns == last.modified
            if is_same and _numbered(recipe, last.version).graph(target, last.folder).is_current():
                return last.result
            if last.has_operators:
                raise ToolchainError(
                    f"{name} has changed, but PyTorch cannot drop the operators that it has"
                    " registered in this process. Restart Python."
                )
            version = last.version + 1
        # A process cannot unload a library, so each version gets a name and a folder of its own.
        recipe, folder = _numbered(recipe, version), home / f"v{version}" if version else home
        recipe.announce(target)
        recipe.graph(target, folder).build(verbose=verbose)

        library, operators = folder / LIBRARY, len(torch._C._dispatch_get_all_op_names())
        torch.ops.load_library(library)
        has_operators = len(torch._C._dispatch_get_all_op_names()) > operators
        loaded = _Loaded(version, folder, library.stat().st_mtime_ns, str(library), has_operators)
        if is_python_module is None:
            is_python_module = hasattr(ctypes.CDLL(str(library)), f"PyInit_{recipe.name}")
        try:
            _loaded[name] = loaded._replace(
                result=_import(recipe.name, library) if is_python_module else loaded.result
            )
        except BaseException:
            _loaded[name] = loaded._replace(modified=0)  # It is in the process all the same.
            raise
        return _loaded[name].result


def _numbered(recipe: Recipe, version: int) -> Recipe:
    return replace(recipe, name=f"{recipe.name}_v{version}") if version else recipe


def _default_root() -> Path:
    if root := os.environ.get("TORCH_EXTENSIONS_DIR"):
        return Path(root)
    return Path(get_default_build_root(), f"{sys.implementation.cache_tag}_asc")


def _import(name: str, library: Path) -> Any:
    specification = importlib.util.spec_from_file_location(name, library)
    assert specification
    assert specification.loader
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module
