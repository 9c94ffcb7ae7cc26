"""Finds which NPU this machine has."""

import re
import shutil
from pathlib import Path

from asc_catalog.chips import Soc, find_soc, known_chips
from asc_runtime.acl.errors import AclError
from asc_runtime.acl.library import cann_library
from asc_runtime.toolchain.process import ToolchainError, run

_SECONDS_FOR_NPU_SMI = 30
_DEVICE_ROW = re.compile(r"^\|\s*\d+\s*(?:\||\s)\s*((?:Ascend)?\d{3}[\w-]*)\s*\|", re.MULTILINE)
# A bare 910B, like 910A or 910ProB, is of the first generation.
_FAMILY = re.compile(r"(?:Ascend)?(310P|910B(?=\d)|910_93|950)")
_A3 = "910_93"


class DetectionError(ToolchainError):
    """There is no NPU, or none that kernels can be built for."""

    def __init__(self, cause: str) -> None:
        archs = (f"{each.npu_arch} ({each.title})" for each in known_chips().architectures.values())
        super().__init__(
            f"{cause} Name the architecture by hand, with `--soc` or `soc=`, or with `--npu-arch`"
            f" or `npu_arch=`: {', '.join(archs)}."
        )
        self.cause = cause

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.cause,)


def get_npu_arch() -> str:
    """The architecture of this machine's NPU, as bisheng's `--npu-arch` takes it: `dav-2201`."""
    return detect_soc().architecture.npu_arch


def detect_soc() -> Soc:
    """This machine's chip, as CANN names it, or else as `npu-smi` does."""
    try:
        name = cann_library().text("aclrtGetSocName")
    except AclError:
        name = None
    return soc_of_device(name or _ask_npu_smi())


def soc_of_device(name: str) -> Soc:
    """The chip that a device calls itself, or else a known one of the same family."""
    family = _FAMILY.match(name)
    if not family:
        raise DetectionError(f"this machine's NPU is a {name}, which is not supported.")
    try:
        return find_soc(name)
    except ValueError:
        return find_soc(family[1])


def _ask_npu_smi() -> str:
    program = shutil.which("npu-smi")
    if not program:
        raise DetectionError("no NPU was found: CANN knows of none, and npu-smi is not on PATH.")
    try:
        table = run([program, "info"], Path("/"), timeout=_SECONDS_FOR_NPU_SMI)
    except ToolchainError as error:
        raise DetectionError(f"no NPU was found: {error}\n") from None
    row = _DEVICE_ROW.search(table.partition("Process id")[0])
    if not row:
        raise DetectionError("no NPU was found: `npu-smi info` lists none.")
    return _A3 if row[1] == "Ascend910" and "Phy-ID" in table else row[1]
