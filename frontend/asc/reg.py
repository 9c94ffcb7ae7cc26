"""The 950's vector registers, for functions that are marked `@asc.jit(vf="simd")`."""

from typing import TYPE_CHECKING

from asc.language.generated import reg as _reg
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.generated.reg import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _reg.MODULES)
