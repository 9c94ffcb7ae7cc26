"""Finds an installed CANN, and the programs in it."""

import os
import platform
import shutil
from pathlib import Path
from typing import NamedTuple

from asc_runtime.toolchain.process import ToolchainError

HOW_TO_INSTALL = "Install CANN, and source its set_env.sh, which sets ASCEND_HOME_PATH."

# Where one release or another keeps bisheng and its linker.
_PROGRAM_FOLDERS = (
    "bin",
    f"{platform.machine()}-linux/ccec_compiler/bin",
    "tools/bisheng_compiler/bin",
    "compiler/ccec_compiler/bin",
    "compiler/bin",
)
_DEVICE_HEADERS = "compiler/tikcpp/tikcfw"
_VERSION_FILES = ("version.cfg", "compiler/version.info", "include/version/cann_version.h")


class Cann(NamedTuple):
    """The toolkit in the folder `home`."""

    home: Path

    def program(self, name: str) -> Path | None:
        paths = (self.home / folder / name for folder in _PROGRAM_FOLDERS)
        return next((each for each in paths if shutil.which(each)), None)

    @property
    def device_includes(self) -> list[Path]:
        """Where `kernel_operator.h` and what it includes are."""
        return [self.home / _DEVICE_HEADERS / part for part in ("", "impl", "interface")]

    @property
    def version(self) -> bytes:
        """The files that tell one release from another."""
        paths = (self.home / name for name in _VERSION_FILES)
        return b"".join(each.read_bytes() for each in paths if each.is_file())


def cann_in_environment() -> Cann | None:
    home = os.environ.get("ASCEND_HOME_PATH")
    return Cann(Path(home)) if home else None


def cann_around(program: Path) -> Cann | None:
    """The toolkit that a program is part of."""
    folders = (*program.parents, *program.resolve().parents)
    return next((Cann(each) for each in folders if (each / _DEVICE_HEADERS).is_dir()), None)


def find_cann() -> Cann:
    """The one in `ASCEND_HOME_PATH`, or else the one whose bisheng is on PATH."""
    if cann := cann_in_environment():
        if not cann.home.is_dir():
            raise ToolchainError(
                f"ASCEND_HOME_PATH is {cann.home}, which is no folder. {HOW_TO_INSTALL}"
            )
        return cann
    if (bisheng := shutil.which("bisheng")) and (cann := cann_around(Path(bisheng))):
        return cann
    raise ToolchainError(f"CANN is not installed. {HOW_TO_INSTALL}")
