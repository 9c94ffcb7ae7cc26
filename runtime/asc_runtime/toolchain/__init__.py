"""The compiler driver: the only code that builds a kernel's compiler command.

Its names are imported when they are first used, so that a command loads only the part it needs.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asc_runtime.toolchain.backend import BuildOptions as BuildOptions
    from asc_runtime.toolchain.bisheng import BishengBackend as BishengBackend
    from asc_runtime.toolchain.driver import build_kernel as build_kernel
    from asc_runtime.toolchain.host_compiler import HostCompiler as HostCompiler
    from asc_runtime.toolchain.model import ModelBackend as ModelBackend
    from asc_runtime.toolchain.process import ToolchainError as ToolchainError

_MODULES = {
    "BishengBackend": "bisheng",
    "BuildOptions": "backend",
    "HostCompiler": "host_compiler",
    "ModelBackend": "model",
    "ToolchainError": "process",
    "build_kernel": "driver",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
