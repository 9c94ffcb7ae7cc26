"""The 950's threads, for functions that are marked `@asc.jit(vf="simt")`."""

from typing import TYPE_CHECKING

from asc.language.generated import simt as _simt
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.generated.simt import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _simt.MODULES)
