"""Write Ascend C kernels in Python, and run and check them on any CPU.

Each name is imported when it is first used, so `import asc` costs next to nothing.
"""

from typing import TYPE_CHECKING

from asc import language as _language
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc import adv as adv
    from asc import c as c
    from asc import debug as debug
    from asc import reg as reg
    from asc import simt as simt
    from asc import te as te
    from asc import testing as testing
    from asc.errors import CompileError as CompileError
    from asc.language import *  # noqa: F403
    from asc.runtime.autotune import AutotuneError as AutotuneError
    from asc.runtime.autotune import autotune as autotune
    from asc.runtime.jit import jit as jit
    from asc.runtime.launcher import LaunchOptions as LaunchOptions
    from asc.runtime.options import CodegenOptions as CodegenOptions
    from asc.runtime.options import CompileOptions as CompileOptions
    from asc.runtime.options import KernelType as KernelType
    from asc.runtime.prebuilt import load as load
    from asc_runtime.diagnostics import KernelError as KernelError
    from asc_runtime.diagnostics import KernelWarning as KernelWarning
else:
    __getattr__, __dir__, __all__ = _export_lazily(
        globals(),
        {
            **_language.MODULES,
            "AutotuneError": "asc.runtime.autotune",
            "CompileError": "asc.errors",
            "CodegenOptions": "asc.runtime.options",
            "CompileOptions": "asc.runtime.options",
            "LaunchOptions": "asc.runtime.launcher",
            "KernelError": "asc_runtime.diagnostics",
            "KernelType": "asc.runtime.options",
            "KernelWarning": "asc_runtime.diagnostics",
            "autotune": "asc.runtime.autotune",
            "jit": "asc.runtime.jit",
            "load": "asc.runtime.prebuilt",
        },
    )
