"""The host's tiling API: what a chip has, and how to cut a matmul or a softmax to fit it."""

import sys
from typing import TYPE_CHECKING

from asc.language import pyasc_paths as _pyasc_paths
from asc.runtime.config import Platform, current_soc

if TYPE_CHECKING:
    from asc.language.generated.host_tiling import *  # noqa: F403
    from asc.language.generated.host_tiling import PlatformAscendC, PlatformAscendCManager
else:
    from asc.lib.host import forwarding as _forwarding

    globals().update(_forwarding.exports())
    _pyasc_paths.register(sys.modules[__name__], __name__)


def get_soc_version() -> Platform:
    return Platform(current_soc().name)


def get_ascendc_platform() -> "PlatformAscendC":
    """The chip that kernels are compiled for."""
    return PlatformAscendCManager.get_instance(current_soc().name)
