"""Builds operators, with their host functions and kernels, into a library for the CPU model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from asc.opdef.builder import KernelChoice, OpDef
from asc.opdef.host_functions import HostCode
from asc.opdef.kernels import KernelBuilder
from asc_codegen.aclnn.model import DefinitionError, Operator, Problem
from asc_codegen.aclnn.signatures import snake_case
from asc_codegen.aclnn.sources import render
from asc_codegen.aclnn.vocabulary import CHIPS, family_of
from asc_runtime.toolchain import BuildOptions, ModelBackend
from asc_runtime.toolchain.facade import unit_of


def entry_points(files: Sequence[Path], options: BuildOptions) -> dict[str, Path]:
    """The file of each kernel."""
    return {
        kernel.name.text: file
        for file in files
        for kernel in unit_of(file, ()).program(options).kernels
    }


def binding(
    definition: OpDef,
    operator: Operator,
    host: HostCode,
    offered: Mapping[str, Path],
    options: BuildOptions,
    model: ModelBackend,
) -> str:
    """The C++ that holds an operator's kernels. `offered` has those that no definition names."""

    def error(cause: str) -> DefinitionError:
        return DefinitionError(Problem(operator.location, f"{operator.name} {cause}"))

    stem, family = snake_case(operator.name), family_of(options.soc)
    chip = next((each for each in operator.chips if each.name == family), None)
    if chip is None:
        raise error(f"is not defined for {family}. Add that config, or choose another --soc.")
    if operator.hccl_groups:
        raise error("uses HCCL, which the CPU model does not execute. Build no library of it.")
    bound = definition.kernel
    if bound is None and stem in offered:
        bound = KernelChoice(offered[stem], {}, operator.location)
    if bound is None:
        raise error(f"has no kernel. Call set_kernel, or give --kernel a file with `{stem}` in it.")
    if host.fields is None and not (isinstance(bound.kernel, Path) and definition.cpp):
        raise error("has no tiling function. Give it one in Python, with set_tiling.")

    builder = KernelBuilder(operator, chip, bound, options, model)
    if not isinstance(bound.kernel, Path):
        kernels = builder.from_python(bound.kernel, host.fields or {})
    elif definition.cpp and host.fields is None:
        kernels = builder.from_ascend_c(bound.kernel, definition.cpp.tiling_struct)
    else:
        struct = host.files[f"{stem}_tiling.h"].replace("#pragma once", "")
        struct += f"REGISTER_TILING_DEFAULT({operator.name}TilingData);\n"
        kernels = builder.from_ascend_c(bound.kernel, struct)
    return render(
        "binding.cpp.j2",
        operator=operator,
        stem=stem,
        has_fields=host.fields is not None,
        kernels=kernels,
        soc=options.soc,
        family=CHIPS[family],
    )
