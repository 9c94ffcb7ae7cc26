"""Describes what the driver has built, for a launch that has no source at hand."""

import hashlib
from collections.abc import Mapping

from asc_runtime import abi
from asc_runtime.manifest import Manifest, ModelBuild
from asc_runtime.toolchain.backend import Backend, BuildOptions, Target
from asc_runtime.toolchain.device_text import takes_sync_address
from asc_runtime.toolchain.model import ModelBackend, model_digest
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.parameters import parameters_of
from asc_runtime.toolchain.unit import Unit

_ON_ONE_KIND_OF_CORE = "MIX_AIC_1_0"
"""The type of every kernel of a chip whose cores each have both units."""


def interfaces_of(
    unit: Unit, options: BuildOptions, target: Target, signature: Mapping[str, str]
) -> list[abi.Interface]:
    """Of the kernels that the unit names, or else of all that have a plain name."""
    if unit.flag_style(options) != "cce" or (target, options.output_format) == ("npu", "shared"):
        raise ToolchainError(
            f"{unit.name}: a manifest describes an object of device code alone, which ACL loads."
            " Build that, in the flag style cce, or launch the kernels from host code."
        )
    program, architecture = unit.program(options), options.architecture
    kernels = [*map(program.kernel, unit.kernels)] or program.exportable_kernels
    for each in kernels or program.kernels:
        if each not in program.exportable_kernels:
            raise ToolchainError(
                f"{each.name.place}: {each.name.text} is a template or in a namespace, so no name"
                " finds it in a binary. Call it from a plain kernel."
            )
    if signature and len(kernels) > 1:
        raise ToolchainError(
            f"{unit.name} has several kernels. Name the one that has this signature."
        )
    return [
        abi.Interface(
            each.name.text,
            parameters_of(each, signature),
            program.kernel_type(each) if architecture.split_cores else _ON_ONE_KIND_OF_CORE,
            target == "npu" and takes_sync_address(program, each, architecture),
            program.prints(each),
        )
        for each in kernels
    ]


def manifest_of(
    unit: Unit,
    options: BuildOptions,
    backend: Backend,
    kernels: list[abi.Interface],
    binary: tuple[str, bytes],
) -> Manifest:
    """`binary` is its path from the manifest's folder, and its content."""
    model = None
    if isinstance(backend, ModelBackend):
        made_with = options.defines, options.auto_sync, options.python_semantics
        model = ModelBuild(model_digest(backend.root), unit.name, unit.source, *made_with)
    return Manifest(options.soc, binary[0], hashlib.sha256(binary[1]).hexdigest(), kernels, model)
