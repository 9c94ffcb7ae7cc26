"""Ascend C's utilities: dumps by address, clocks, and marks for the chip's profiler."""

from typing import TYPE_CHECKING

from asc.language.generated import utils as _layer
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.generated.utils import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _layer.MODULES)
