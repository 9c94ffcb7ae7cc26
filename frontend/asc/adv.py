"""The high-level APIs, under their short name."""

from typing import TYPE_CHECKING

from asc.language import adv as _adv
from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.language.adv import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), _adv.MODULES)
