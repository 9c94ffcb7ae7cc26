"""The high-level APIs: whole operations such as softmax and matmul, built from the basic ones."""

import sys
from typing import TYPE_CHECKING

from asc.language import pyasc_paths as _pyasc_paths
from asc.language.generated import adv as _adv
from asc.lazy import export_lazily as _export_lazily

MODULES = _adv.MODULES

if TYPE_CHECKING:
    from asc.language.generated.adv import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), MODULES)
    _pyasc_paths.register(sys.modules[__name__], __name__)
