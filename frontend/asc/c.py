"""The C layer of Ascend C, whose calls take addresses and no tensors."""

from typing import TYPE_CHECKING

from asc.language.generated import c_api as _layer
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.generated.c_api import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _layer.MODULES)
