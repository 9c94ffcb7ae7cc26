"""What the driver asks of a back end, and the options that all back ends take."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from asc_runtime.cache import Cache


@dataclass(frozen=True)
class BuildOptions:
    """How to build a kernel. A back end ignores what has no meaning for its target."""

    soc: str
    opt_level: int = 3
    auto_sync: bool = True
    debug: bool = False
    python_semantics: bool = False
    """The text was made from Python, where dividing a float by zero is an error."""

    def __post_init__(self) -> None:
        if self.opt_level not in range(4):
            raise ValueError(f"opt_level is {self.opt_level!r}: give 0, 1, 2 or 3")


@dataclass(frozen=True)
class Unit:
    """One Ascend C text, and the kernels in it that the binary is to export."""

    source: str
    kernels: Sequence[str]


class Backend(Protocol):
    """Turns Ascend C into a binary for one kind of target."""

    def fingerprint(self, options: BuildOptions) -> str:
        """A digest of all but the unit that decides the binary. It covers no absolute path."""

    def build(
        self, unit: Unit, options: BuildOptions, directory: Path, cache: Cache | None
    ) -> bytes:
        """Builds in the empty `directory`. `cache` may keep what speeds up later builds."""
