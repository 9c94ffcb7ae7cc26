"""Chooses where kernels run."""

import enum

from asc.language.generated.platforms import Platform
from asc.runtime.options import KernelType
from asc_catalog.chips import Soc, find_soc

__all__ = ["Backend", "KernelType", "Platform", "current_backend", "current_soc", "set_platform"]


class Backend(enum.Enum):
    Model = "Model"
    """The CPU model."""
    NPU = "NPU"


_soc = find_soc()


def set_platform(
    backend: Backend | str,
    soc_version: Platform | str | None = None,
    device_id: int | None = None,
    check: bool = True,
) -> None:
    """Sets the chip that later launches are for. With no call, it is the model of an Ascend910B1.

    `device_id` and `check` concern an NPU, and the model ignores them.
    """
    global _soc  # noqa: PLW0603 - it is a setting of the process, as in pyasc
    if Backend(backend) is Backend.NPU:
        raise RuntimeError(
            "this release cannot launch on an NPU. Use Backend.Model, or take the Ascend C from"
            " kernel.emit(...) and build it with bisheng."
        )
    _soc = find_soc(soc_version.value if isinstance(soc_version, Platform) else soc_version)


def current_soc() -> Soc:
    """The chip that kernels are compiled for."""
    return _soc


def current_backend() -> Backend:
    """Where kernels are launched."""
    return Backend.Model
