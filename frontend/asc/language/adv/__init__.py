"""The high-level APIs: whole operations such as softmax and matmul, built from the basic ones."""

import sys
from typing import TYPE_CHECKING

from asc.language import pyasc_paths as _pyasc_paths
from asc.language.generated import adv as _adv
from asc.language.generated import basic as _basic
from asc.lazy import export_lazily as _export_lazily

_OF_MATMUL = "MatmulApiStaticTiling get_matmul_api_tiling get_mm_config get_special_basic_config"
MODULES = _adv.MODULES | dict.fromkeys(_OF_MATMUL.split(), f"{__name__}.matmul")
# pyasc counts these two among the high-level APIs.
MODULES |= {name: _basic.MODULES[name] for name in ("concat", "extract")}

if TYPE_CHECKING:
    from asc.language.adv.matmul import MatmulApiStaticTiling as MatmulApiStaticTiling
    from asc.language.adv.matmul import get_matmul_api_tiling as get_matmul_api_tiling
    from asc.language.adv.matmul import get_mm_config as get_mm_config
    from asc.language.adv.matmul import get_special_basic_config as get_special_basic_config
    from asc.language.generated.adv import *  # noqa: F403
    from asc.language.generated.basic import concat as concat
    from asc.language.generated.basic import extract as extract
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), MODULES)
    _pyasc_paths.register(sys.modules[__name__], __name__)
