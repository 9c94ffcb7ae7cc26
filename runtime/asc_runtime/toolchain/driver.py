"""Builds Ascend C text with a back end, or finds the result in the cache."""

from collections.abc import Sequence

from asc_runtime.cache import Cache
from asc_runtime.fingerprint import digest
from asc_runtime.toolchain.backend import Backend, BuildOptions
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.npu_style import compile_command, link_command
from asc_runtime.toolchain.process import ToolchainError, produce, scratch_folder
from asc_runtime.toolchain.unit import Unit


def build_kernel(
    source: str,
    kernels: Sequence[str],
    options: BuildOptions,
    *,
    backend: Backend | None = None,
    use_cache: bool = True,
) -> bytes:
    """Builds `source` into a binary that exports `kernels`, by default for the CPU model."""
    return build(
        Unit(source, kernels), options, backend or ModelBackend.find(), use_cache=use_cache
    )


def build(unit: Unit, options: BuildOptions, backend: Backend, *, use_cache: bool = True) -> bytes:
    """The same text, options, compiler and SDK give the same bytes, wherever they are.

    Without `use_cache`, the cache is neither read nor written. Nor is it for a text that may read
    other files of its author's.
    """
    for name in unit.kernels:
        if not name.isidentifier():
            raise ToolchainError(f"{name!r} is no kernel name: give the name of a C++ function")
    if unit.flag_style(options) == "npu":
        with scratch_folder() as directory:
            compiler = backend.host_code_compiler(options)
            command = compile_command(compiler, unit.stage(unit.source, directory), options)
            return produce(command, directory / "output")
    if not use_cache or unit.reads_files(options):
        with scratch_folder() as directory:
            return backend.build(unit, options, directory, None)

    cache = Cache.default()
    key = digest("binary", backend.fingerprint(options), unit.source, *unit.kernels)
    if entry := cache.get(key):
        return entry["binary"]
    with scratch_folder() as directory:
        binary = backend.build(unit, options, directory, cache)
    cache.put(key, {"binary": binary})
    return binary


def link(options: BuildOptions, backend: Backend) -> bytes:
    """Links `options.objects`, which were built in the flag style `npu`."""
    with scratch_folder() as directory:
        command = link_command(backend.host_code_compiler(options), options)
        return produce(command, directory / "output")
