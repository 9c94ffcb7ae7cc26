"""The driver as its users call it: text or a file in, checked, and bytes or files out."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from asc_catalog.chips import find_soc
from asc_runtime.files import read_input
from asc_runtime.installation import NATIVE
from asc_runtime.toolchain import driver, ptoas
from asc_runtime.toolchain.backend import Backend, BuildOptions, StrPath
from asc_runtime.toolchain.bisheng import BishengBackend
from asc_runtime.toolchain.c_header import c_header
from asc_runtime.toolchain.detection import detect_soc
from asc_runtime.toolchain.interface import interfaces_of, manifest_of
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.outputs import check_apart, write_outputs
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.checks import Problem, ValidationError, ValidationWarning, check
from asc_runtime.toolchain.tokens import decode_source
from asc_runtime.toolchain.unit import Unit

Source = str | bytes | os.PathLike[str]
"""The text itself, or the path of a file as a `Path`."""
BackendChoice = Literal["bisheng", "model"] | Backend


def validate(source: Source, soc: str | None = None, **options: Any) -> list[Problem]:
    """What the three checks find. It needs no compiler. `options` are as for a build."""
    chosen = BuildOptions(find_soc(None if soc == "model" else soc).name, **options)
    return _problems(*_as_cpp(unit_of(source, ()), chosen))


def compile_source(
    source: Source,
    soc: str | None = None,
    *,
    backend: BackendChoice = "bisheng",
    kernels: Sequence[str] = (),
    validate: bool = True,
    use_cache: bool = True,
    **options: Any,
) -> bytes:
    """Builds Ascend C, by default into an object for this machine's NPU.

    `options` are the fields of `BuildOptions`.
    """
    unit, chosen, found = _prepare(unit_of(source, kernels), soc, backend, options, validate)
    return driver.build(unit, chosen, found, use_cache=use_cache)


def compile_file(
    source: Source,
    output: StrPath,
    soc: str | None = None,
    *,
    backend: BackendChoice = "bisheng",
    kernels: Sequence[str] = (),
    validate: bool = True,
    use_cache: bool = True,
    manifest: StrPath | None = None,
    header: StrPath | None = None,
    signature: Mapping[str, str] | None = None,
    **options: Any,
) -> None:
    """As `compile_source`, into the file `output`. After a failure, each file is as it was.

    `manifest` and `header` are files for `asc.load` and for C, which describe the kernels.
    `signature` gives types that their C++ does not tell: `{"x": "*float16"}`.
    """
    given = unit_of(Path(source) if isinstance(source, str) else source, kernels)
    for each in (given.path, *options.get("objects", ())):
        check_apart(each, output, manifest, header)
    unit, chosen, found = _prepare(given, soc, backend, options, validate)
    described = []
    if manifest or header:
        described = interfaces_of(unit, chosen, found.target, signature or {})
        unit = replace(unit, kernels=[each.name for each in described])
    files = {Path(output): driver.build(unit, chosen, found, use_cache=use_cache)}
    if manifest or header:
        name = os.path.relpath(output, Path(manifest or output).parent)
        made = manifest_of(unit, chosen, found, described, (name, files[Path(output)]))
        for path, text in ((manifest, made.to_json()), (header, c_header(made))):
            files |= {Path(path): text.encode()} if path else {}
    write_outputs(files, is_program=chosen.output_format != "object")


def link(
    objects: Sequence[StrPath],
    output: StrPath,
    soc: str | None = None,
    *,
    backend: BackendChoice = "bisheng",
    output_format: Literal["shared", "executable"] = "shared",
    **options: Any,
) -> None:
    """Links objects of the flag style `npu`, and any of the host's, with the launch's libraries."""
    for each in objects:
        check_apart(each, output)
    soc, backend = _target(soc, backend)
    chosen = BuildOptions(
        find_soc(soc).name, output_format=output_format, objects=objects, **options
    )
    write_outputs({Path(output): driver.link(chosen, _backend(backend))}, is_program=True)


def get_include() -> Path:
    """The folder with `ascend_compile.h`."""
    return NATIVE / "compile_api"


def get_library() -> Path:
    """`libascend_compile.so`, the driver's C library."""
    return NATIVE / "libascend_compile.so"


def unit_of(source: Source, kernels: Sequence[str]) -> Unit:
    if isinstance(kernels, str):
        raise TypeError(f"kernels is one name: give a list, such as [{kernels!r}]")
    if isinstance(source, str):
        return Unit(source.removeprefix("\ufeff").replace("\r\n", "\n"), kernels)
    if isinstance(source, bytes):
        return Unit(decode_source(source), kernels)
    try:
        return Unit(decode_source(read_input(Path(source))), kernels, Path(source))
    except OSError as error:
        raise ToolchainError(f"cannot read {source}: {error.strerror}.") from None


def _backend(choice: BackendChoice) -> Backend:
    if not isinstance(choice, str):
        return choice
    if choice not in ("bisheng", "model"):
        raise ValueError(f"backend is {choice!r}: give 'bisheng' or 'model'")
    return ModelBackend.find() if choice == "model" else BishengBackend.find()


def _target(soc: str | None, choice: BackendChoice) -> tuple[str | None, BackendChoice]:
    """The chip `model` stands for the default chip, on the CPU model."""
    if soc != "model":
        return soc, choice
    return None, choice if isinstance(choice, ModelBackend) else "model"


def _prepare(
    unit: Unit, soc: str | None, choice: BackendChoice, options: Mapping[str, Any], validate: bool
) -> tuple[Unit, BuildOptions, Backend]:
    soc, choice = _target(soc, choice)
    is_for_npu = choice == "bisheng" or isinstance(choice, BishengBackend)
    chosen = BuildOptions(
        (detect_soc() if is_for_npu and not soc else find_soc(soc)).name, **options
    )
    unit, chosen = _as_cpp(unit, chosen)
    if validate:
        enforce_checks(unit, chosen)
    return unit, chosen, _backend(choice)


def _as_cpp(unit: Unit, options: BuildOptions) -> tuple[Unit, BuildOptions]:
    """A file of PTO goes through ptoas first."""
    if not (unit.path and unit.path.suffix.lower() == ".pto"):
        return unit, options
    includes = [*options.includes, *ptoas.include_folders()]
    text = ptoas.assemble(unit.source, options.soc)
    return Unit(text, unit.kernels), replace(options, includes=includes)


def _problems(unit: Unit, options: BuildOptions) -> list[Problem]:
    # A file that is built with its host code may be the part of a program that has only that.
    needs_kernel = options.flag_style != "npu"
    return [*check(unit.program(options), options.architecture, needs_kernel=needs_kernel)]


def enforce_checks(unit: Unit, options: BuildOptions) -> None:
    """Raises for an error that the checks find, and warns of the rest."""
    problems = _problems(unit, options)
    if any(each.is_error for each in problems):
        raise ValidationError(problems)
    for each in problems:
        warnings.warn(str(each), ValidationWarning, stacklevel=4)
