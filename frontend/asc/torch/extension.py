"""`AscendExtension`: describes an extension in Ascend C to setuptools."""

from importlib.metadata import entry_points
from typing import Any, Literal

from setuptools import Extension

from asc_runtime import setuptools_plugin
from asc_runtime.pytorch.flags import CompileArguments, Words, listed, sorted_flags
from asc_runtime.toolchain.process import ToolchainError


class AscendExtension(Extension):
    """An extension of `.asc` and C++ sources, for PyTorch's own `BuildExtension`.

    It is built with bisheng for this machine's NPU, or with no bisheng for the CPU model, unless
    `backend` and `npu_arch` say otherwise. `extra_compile_args` is a list for both compilers, or a
    dict with the keys `asc`, `cxx` and `asc_dlink`. Other arguments are those of `Extension`.
    """

    def __init__(
        self,
        name: str,
        sources: Words,
        extra_compile_args: CompileArguments = None,
        *,
        backend: Literal["model", "npu"] | None = None,
        npu_arch: str | None = None,
        **options: Any,
    ) -> None:
        plugins = entry_points(group=setuptools_plugin.GROUP)
        if not any(each.module == setuptools_plugin.__name__ for each in plugins):
            raise ToolchainError(
                "setuptools cannot find asc-sdk's plugin, since the SDK is importable but not"
                " installed. Install it with pip, or build with `asc.torch.load`."
            )
        sorted_flags(extra_compile_args)  # So that a mistake is raised from the line that made it.
        options |= {"language": "asc", "extra_compile_args": extra_compile_args}
        super().__init__(name, listed(sources, "sources"), **options)
        self.asc_backend = backend
        self.npu_arch = npu_arch
