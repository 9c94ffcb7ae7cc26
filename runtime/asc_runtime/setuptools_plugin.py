"""A setuptools plugin with which `build_ext`, PyTorch's too, builds extensions in Ascend C.

It is loaded in every build of an environment that has the SDK, so it imports nothing until it
meets such an extension.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from setuptools import Distribution

GROUP = "setuptools.finalize_distribution_options"


def is_ascend_c(extension: object) -> bool:
    # Nothing has been validated yet, and another plugin's extensions may be of any type.
    return getattr(extension, "language", None) == "asc" or any(
        isinstance(each, str | os.PathLike) and os.fspath(each).endswith(".asc")
        for each in getattr(extension, "sources", None) or ()
    )


def finalize(distribution: Distribution) -> None:
    extensions = distribution.ext_modules
    if isinstance(extensions, list | tuple) and any(map(is_ascend_c, extensions)):
        from asc_runtime.pytorch.build_ext import with_ascend_c

        command = with_ascend_c(distribution.cmdclass.get("build_ext"))
        distribution.cmdclass = {**distribution.cmdclass, "build_ext": command}
