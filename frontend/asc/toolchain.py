"""The compiler driver: Ascend C from any generator, to a binary for an NPU or for the CPU model."""

from asc_runtime.toolchain.backend import BuildOptions
from asc_runtime.toolchain.bisheng import BishengBackend, CompilerNotFoundError
from asc_runtime.toolchain.detection import DetectionError, detect_soc, get_npu_arch
from asc_runtime.toolchain.facade import (
    compile_file,
    compile_source,
    get_include,
    get_library,
    link,
    validate,
)
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import CommandError, ToolchainError
from asc_runtime.toolchain.scan.checks import Problem, ValidationError, ValidationWarning

__all__ = [
    "BishengBackend",
    "BuildOptions",
    "CommandError",
    "CompilerNotFoundError",
    "DetectionError",
    "ModelBackend",
    "Problem",
    "ToolchainError",
    "ValidationError",
    "ValidationWarning",
    "compile_file",
    "compile_source",
    "detect_soc",
    "get_include",
    "get_library",
    "get_npu_arch",
    "link",
    "validate",
]
