"""Writes the aclnn functions of definitions, or compares two releases of them."""

import os
from collections.abc import Sequence
from pathlib import Path

from asc.opdef.builder import OpDef
from asc.opdef.host_functions import host_code
from asc_catalog.chips import find_soc
from asc_codegen.aclnn.compatibility import breaks
from asc_codegen.aclnn.model import DefinitionError, Operator, Problem
from asc_codegen.aclnn.sources import aclnn_files
from asc_codegen.aclnn.validation import validate
from asc_runtime.toolchain import BuildOptions, ModelBackend
from asc_runtime.toolchain.outputs import write_outputs

_Path = str | os.PathLike[str]
_Definitions = OpDef | Sequence[OpDef]


def generate(
    definitions: _Definitions,
    folder: _Path,
    *,
    library: _Path | None = None,
    kernels: Sequence[_Path] = (),
    soc: str | None = None,
    includes: Sequence[_Path] = (),
    defines: Sequence[str] = (),
    allow_version_gaps: bool = False,
    model: ModelBackend | None = None,
) -> list[Path]:
    """Writes each version's header and source in `folder`, and returns the files' paths.

    With `library`, it also builds that for the CPU model of `soc`. `kernels` are Ascend C files for
    the operators that name none. If anything is wrong, nothing is written.
    """
    listed = _listed(definitions)
    operators = _operators(listed, allow_version_gaps)
    hosts = [*map(host_code, listed, operators)]
    texts: dict[str, str] = {}
    for operator, host in zip(operators, hosts, strict=True):
        texts |= aclnn_files(operator) | host.files
    files = {Path(folder, name): text.encode() for name, text in texts.items()}
    if library:
        # These import the whole compiler.
        from asc.opdef.library import binding, entry_points
        from asc_runtime.toolchain.host_code import build_library

        model = model or ModelBackend.find()
        options = BuildOptions(find_soc(soc).name, includes=includes, defines=defines)
        offered = entry_points([*map(Path, kernels)], options)
        for at, parts in enumerate(zip(listed, operators, hosts, strict=True)):
            texts[f"kernels_{at}.cpp"] = binding(*parts, offered, options, model)
        own = dict.fromkeys(file for each in listed if each.cpp for file in each.cpp.files)
        files[Path(library)] = build_library(Path(library).name, texts, [*own], options, model)
    write_outputs(files, is_program=True)
    return [*files]


def check_compatible(
    released: _Definitions, proposed: _Definitions, *, allow_version_gaps: bool = False
) -> None:
    """Raises DefinitionError if a program that calls `released` would break with `proposed`."""
    old = _operators(_listed(released), allow_gaps=True)
    if problems := breaks(old, _operators(_listed(proposed), allow_version_gaps)):
        raise DefinitionError(*problems)


def _listed(definitions: _Definitions) -> Sequence[OpDef]:
    return [definitions] if isinstance(definitions, OpDef) else definitions


def _operators(definitions: Sequence[OpDef], allow_gaps: bool) -> list[Operator]:
    operators: list[Operator] = []
    problems: list[Problem] = []
    for each in definitions:
        try:
            operators.append(each.operator)
        except DefinitionError as error:
            problems += error.problems
    if problems:
        raise DefinitionError(*problems)
    validate(operators, allow_version_gaps=allow_gaps)
    return operators
