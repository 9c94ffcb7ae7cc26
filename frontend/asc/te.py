"""The 950's tensor layer, whose tensors have layouts. It is emitted, and not run on the model."""

from typing import TYPE_CHECKING

from asc.language.generated import tensor_api as _layer
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.generated.tensor_api import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _layer.MODULES)
