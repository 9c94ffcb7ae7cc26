"""Finds the host's C++ compiler, and knows where GCC and Clang differ."""

import functools
import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from asc_runtime.environment import setting
from asc_runtime.toolchain.process import ToolchainError, run

_USUAL_NAMES = ("g++", "clang++", "c++")
_VERSION = re.compile(r"\b(gcc|clang) version .*")
_HOW_TO_INSTALL = (
    "Install g++ or clang++ (`apt install g++` on Debian and Ubuntu, `dnf install gcc-c++` on "
    "Fedora and openEuler, `conda install cxx-compiler`), or name one in ASC_CXX or CXX."
)


@dataclass(frozen=True)
class HostCompiler:
    """GCC or Clang. `identity` tells one build of it from another, and holds no path."""

    command: tuple[str, ...]
    identity: str
    is_clang: bool

    @classmethod
    def find(cls, name: str | None = None) -> Self:
        """The compiler `name`, or that in `ASC_CXX` or `CXX`, or the first usual one on PATH."""
        if name := name or setting("CXX") or os.environ.get("CXX"):
            command = _locate(name)
            if command is None:
                raise ToolchainError(f"the C++ compiler {name!r} is not there. {_HOW_TO_INSTALL}")
        else:
            command = next(filter(None, map(_locate, _USUAL_NAMES)), None)
            if command is None:
                raise ToolchainError(
                    f"the CPU model needs a C++ compiler, and none is on PATH. {_HOW_TO_INSTALL}"
                )
        version = _VERSION.search(_describe(command))
        if version is None:
            raise ToolchainError(f"{command[0]} is neither GCC nor Clang. {_HOW_TO_INSTALL}")
        options = [argument for argument in command[1:] if argument.startswith("-")]
        identity = shlex.join([version[0], os.uname().machine, *options])
        return cls(command, identity, is_clang=version[1] == "clang")

    @property
    def dialect_flags(self) -> list[str]:
        """What this compiler needs to build as fast, and as reproducibly, as the other."""
        if self.is_clang:
            return [
                "-Xclang",
                "-fno-pch-timestamp",
                "-fsanitize-undefined-strip-path-components=-1",
                "-fno-sanitize-link-runtime",
            ]
        return ["-pipe", "-fno-use-linker-plugin"]

    def use_precompiled(self, header: Path) -> list[str]:
        """The flags that start a compilation from the precompiled `header`, a `.gch` file."""
        if self.is_clang:
            return ["-include-pch", str(header)]
        return ["-include", str(header.with_suffix(""))]


def _locate(name: str) -> tuple[str, ...] | None:
    """Reads `name` as a program, whose path may hold spaces, or else as `ccache g++ -m64` is."""
    try:
        words = [name] if shutil.which(name) else shlex.split(name)
    except ValueError:
        return None
    program = shutil.which(words[0]) if words else None
    return None if program is None else (str(Path(program).absolute()), *words[1:])


@functools.cache
def _describe(command: tuple[str, ...]) -> str:
    return run([*command, "-v"], Path("/"), os.environ | {"LC_ALL": "C"})
