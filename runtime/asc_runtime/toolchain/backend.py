"""What the driver asks of a back end, and the options that all back ends take."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol, get_args

from asc_catalog.chips import Architecture, find_soc
from asc_runtime.cache import Cache

if TYPE_CHECKING:
    from asc_runtime.toolchain.unit import Unit

OutputFormat = Literal["object", "shared", "executable"]
FlagStyle = Literal["cce", "npu"]
Target = Literal["model", "npu"]
StrPath = str | os.PathLike[str]

_LISTS = ("includes", "defines", "libraries", "library_dirs", "objects", "flags")


@dataclass(frozen=True)
class BuildOptions:
    """How to build Ascend C. A back end ignores what has no meaning for its target."""

    soc: str
    opt_level: int = 3
    auto_sync: bool = True
    debug: bool = False
    python_semantics: bool = False
    """The text was made from Python, where dividing a float by zero is an error."""
    output_format: OutputFormat = "object"
    flag_style: FlagStyle | None = None
    """`cce` builds device code alone, and `npu` host code too. By default the text decides."""
    includes: Sequence[StrPath] = ()
    defines: Sequence[str] = ()
    """Each is `NAME` or `NAME=VALUE`."""
    libraries: Sequence[str] = ()
    library_dirs: Sequence[StrPath] = ()
    objects: Sequence[StrPath] = ()
    """Further objects and libraries to link, by their paths."""
    flags: Sequence[str] = ()
    """These reach the compiler as they are, after the driver's own."""

    def __post_init__(self) -> None:
        if self.opt_level not in range(4):
            raise ValueError(f"opt_level is {self.opt_level!r}: give 0, 1, 2 or 3")
        for name, choices in (
            ("output_format", get_args(OutputFormat)),
            ("flag_style", (*get_args(FlagStyle), None)),
        ):
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} is {getattr(self, name)!r}: give one of {choices}")
        for name in _LISTS:
            if isinstance(given := getattr(self, name), str | os.PathLike):
                raise TypeError(f"{name} is one value: give a list, such as [{given!r}]")
            if not all(map(os.fspath, given)):
                raise ValueError(f"one of the {name} is empty: leave it out")
        for define in self.defines:
            if not define.partition("=")[0].partition("(")[0].isidentifier():
                raise ValueError(f"the define {define!r} has no name: give NAME or NAME=VALUE")

    @property
    def architecture(self) -> Architecture:
        return find_soc(self.soc).architecture

    @property
    def reads_files(self) -> bool:
        """Whether a build may depend on files that no cache key covers."""
        names_a_path = any("/" in each or each.startswith(("-I", "-i", "@")) for each in self.flags)
        return bool(self.includes or self.libraries or self.objects or names_a_path)

    @property
    def preprocessor_flags(self) -> list[str]:
        return [*(f"-I{os.fspath(i)}" for i in self.includes), *(f"-D{d}" for d in self.defines)]

    @property
    def link_flags(self) -> list[str]:
        return [
            *map(as_argument, self.objects),
            *(f"-L{os.fspath(each)}" for each in self.library_dirs),
            *(f"-l{each}" for each in self.libraries),
        ]


def as_argument(path: StrPath) -> str:
    """A path that no compiler takes for an option, or for a file of options."""
    text = os.fspath(path)
    return f"./{text}" if text.startswith(("-", "@")) else text


class Backend(Protocol):
    """Turns Ascend C into a binary for one kind of target."""

    target: ClassVar[Target]

    def host_code_compiler(self, options: BuildOptions) -> list[str]:
        """The command that takes the flags of the style `npu`."""

    def fingerprint(self, options: BuildOptions) -> str:
        """A digest of all but the unit that decides the binary."""

    def build(
        self, unit: "Unit", options: BuildOptions, directory: Path, cache: Cache | None
    ) -> bytes:
        """Builds device code in the empty `directory`. `cache` may keep what later builds reuse."""
