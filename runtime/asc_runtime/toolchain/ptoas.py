"""Runs `ptoas`, which turns PTO into C++ that calls pto-isa, and adds its synchronisation."""

import os
import shutil
from pathlib import Path

from asc_catalog.chips import find_soc
from asc_runtime.toolchain.process import ToolchainError, produce, scratch_folder
from asc_runtime.toolchain.tokens import decode_source

_VARIABLES = ("ASC_PTOAS_PATH", "ACLRS_PTOAS_PATH")
_CURE = (
    "Take a release of the GitHub project hw-native-sys/PTOAS, and put its `ptoas` on PATH or name"
    " it in ASC_PTOAS_PATH. `asc emit --format pto` needs none."
)


def find_ptoas() -> str:
    """A variable names the program, or its folder."""
    for name in _VARIABLES:
        if given := os.environ.get(name):
            if found := shutil.which(f"{given}/ptoas" if Path(given).is_dir() else given):
                return found
            raise ToolchainError(f"{name} is {given}, where there is no ptoas to run. {_CURE}")
    if found := shutil.which("ptoas"):
        return found
    raise ToolchainError(f"the PTO path needs ptoas, and there is none on PATH. {_CURE}")


def assemble(text: str, soc: str | None) -> str:
    command = [find_ptoas(), "--enable-insert-sync"]
    command += ["--pto-arch=a5"] if find_soc(soc).architecture.name == "950" else []
    with scratch_folder() as folder:
        (folder / "kernel.pto").write_text(text, encoding="utf-8")
        return decode_source(produce([*command, str(folder / "kernel.pto")], folder / "kernel.cpp"))


def include_folders() -> list[Path]:
    """Where pto-isa's headers are, if PTO_ISA_ROOT says. Otherwise they are CANN's own."""
    root = os.environ.get("PTO_ISA_ROOT")
    return [Path(root, "include")] if root else []
