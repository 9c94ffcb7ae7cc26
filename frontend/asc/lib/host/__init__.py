"""The host's tiling API: what a chip has, and how to cut a matmul or a softmax to fit it."""

import importlib
from typing import TYPE_CHECKING

from asc.runtime.config import Platform, current_soc

if TYPE_CHECKING:
    from asc.language.generated.host_tiling import *  # noqa: F403
    from asc.language.generated.host_tiling import PlatformAscendC, PlatformAscendCManager
else:
    _native = vars(importlib.import_module("asc_runtime.native._tiling"))
    globals().update({name: each for name, each in _native.items() if not name.startswith("_")})


def get_soc_version() -> Platform:
    return Platform(current_soc().name)


def get_ascendc_platform() -> "PlatformAscendC":
    """The chip that kernels are compiled for."""
    return PlatformAscendCManager.get_instance(current_soc().name)
