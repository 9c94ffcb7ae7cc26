"""Builds Ascend C text with a back end, or finds the result in the cache."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from asc_runtime.cache import Cache
from asc_runtime.fingerprint import digest
from asc_runtime.toolchain.backend import Backend, BuildOptions, Unit
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import CommandError, ToolchainError


def build_kernel(
    source: str,
    kernels: Sequence[str],
    options: BuildOptions,
    *,
    backend: Backend | None = None,
    use_cache: bool = True,
) -> bytes:
    """Builds `source` into a binary that exports `kernels`, by default for the CPU model.

    The same text, options, compiler and SDK give the same bytes, wherever they are. Without
    `use_cache`, the cache is neither read nor written.
    """
    for name in kernels:
        if not name.isidentifier():
            raise ToolchainError(f"{name!r} is no kernel name: give the name of a C++ function")
    backend = backend or ModelBackend.find()
    unit = Unit(source, kernels)
    if not use_cache:
        return _build(backend, unit, options, cache=None)

    cache = Cache.default()
    key = digest("binary", backend.fingerprint(options), source, *kernels)
    if entry := cache.get(key):
        return entry["binary"]
    binary = _build(backend, unit, options, cache)
    cache.put(key, {"binary": binary})
    return binary


def _build(backend: Backend, unit: Unit, options: BuildOptions, cache: Cache | None) -> bytes:
    directory = Path(tempfile.mkdtemp(prefix="asc-build-"))
    keep = False
    try:
        return backend.build(unit, options, directory, cache)
    except CommandError:
        keep = True  # The message says how to repeat the command there.
        raise
    finally:
        if not keep:
            shutil.rmtree(directory, ignore_errors=True)
