"""The compiler driver: the only code that builds a kernel's compiler command."""

from asc_runtime.toolchain.backend import Backend, BuildOptions
from asc_runtime.toolchain.driver import build_kernel
from asc_runtime.toolchain.host_compiler import HostCompiler
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import ToolchainError

__all__ = [
    "Backend",
    "BuildOptions",
    "HostCompiler",
    "ModelBackend",
    "ToolchainError",
    "build_kernel",
]
