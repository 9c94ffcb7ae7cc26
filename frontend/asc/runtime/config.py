"""Chooses where kernels run."""

import enum
import os
from pathlib import Path
from typing import Literal, NamedTuple

from asc.language.generated.platforms import Platform
from asc.runtime.options import KernelType
from asc_catalog.chips import Soc, find_soc
from asc_runtime.environment import setting

__all__ = ["Backend", "KernelType", "Platform", "current_backend", "current_soc", "set_platform"]

_NPU_DRIVER = Path("/dev/davinci_manager")


class Backend(enum.Enum):
    Model = "Model"
    """The CPU model."""
    NPU = "NPU"

    @property
    def target(self) -> Literal["model", "npu"]:
        return "model" if self is Backend.Model else "npu"


class _Choice(NamedTuple):
    backend: Backend
    soc: Soc


_choice: _Choice | None = None


def set_platform(
    backend: Backend | str,
    soc_version: Platform | str | None = None,
    device_id: int | None = None,
    check: bool = True,
) -> None:
    """Sets where later launches run, and the chip that they are compiled for.

    The model is of an Ascend910B1 unless `soc_version` says otherwise, and ignores the rest. An NPU
    is asked what it is. Without `check`, a `soc_version` is believed and the NPU is left alone.
    """
    global _choice  # noqa: PLW0603 - it is a setting of the process, as in pyasc
    name = soc_version.value if isinstance(soc_version, Platform) else soc_version
    soc = find_soc(name)
    if Backend(backend) is Backend.NPU and (check or not name or device_id is not None):
        found = _open_npu(device_id)
        if (
            name
            and name != found.name
            and (name == soc.name or soc.architecture != found.architecture)
        ):
            raise ValueError(f"this NPU is an {found.name}, and not {name}. Leave soc_version out.")
        soc = found
    _choice = _Choice(Backend(backend), soc)


def current_soc() -> Soc:
    """The chip that kernels are compiled for."""
    return (_choice or _choose()).soc


def current_backend() -> Backend:
    """Where kernels are launched."""
    return (_choice or _choose()).backend


def default_backend() -> Backend:
    """With no `set_platform`: what ASC_BACKEND says, or else an NPU if there is one, with CANN."""
    has_npu = bool(os.environ.get("ASCEND_HOME_PATH")) and _NPU_DRIVER.exists()
    name = setting("BACKEND") or ("npu" if has_npu else "model")
    backend = next((each for each in Backend if each.target == name.lower()), None)
    if backend is None:
        raise ValueError(f"ASC_BACKEND is {name!r}. Set it to model or npu.")
    return backend


def _choose() -> _Choice:
    set_platform(default_backend())
    assert _choice
    return _choice


def _open_npu(device: int | None) -> Soc:
    from asc_runtime.acl.session import session
    from asc_runtime.toolchain.detection import detect_soc

    npu = session("npu")
    npu.set_device(npu.device or 0 if device is None else device)
    return detect_soc()
