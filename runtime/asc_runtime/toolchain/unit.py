"""One Ascend C text that is to be built."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from asc_runtime.toolchain.backend import BuildOptions, FlagStyle, as_argument

if TYPE_CHECKING:
    from asc_runtime.toolchain.scan.entry_points import Program

TEXT_NAME = "kernel.cpp"
"""What messages call a text that comes from no file."""


@dataclass(frozen=True)
class Unit:
    source: str
    kernels: Sequence[str] = ()
    """Those that the binary is to export. With none, it exports all that it can."""
    path: Path | None = None
    """The file that the text was read from."""
    _programs: dict[object, "Program"] = field(default_factory=dict, compare=False, repr=False)

    @property
    def name(self) -> str:
        return str(self.path or TEXT_NAME)

    def reads_files(self, options: BuildOptions) -> bool:
        return self.path is not None or options.reads_files

    def program(self, options: BuildOptions) -> "Program":
        """What a reader sees of the text."""
        from asc_runtime.toolchain.scan.entry_points import Program
        from asc_runtime.toolchain.scan.preprocessor import expand

        key = options.soc, *options.preprocessor_flags
        if key not in self._programs:
            defines = {"__NPU_ARCH__": options.architecture.npu_arch.removeprefix("dav-")}
            for name, has_value, value in (each.partition("=") for each in options.defines):
                defines[name] = value if has_value else "1"
            folders = [*([self.path.parent] if self.path else []), *map(Path, options.includes)]
            self._programs[key] = Program(
                self.name, expand(self.source, self.name, folders, defines)
            )
        return self._programs[key]

    def flag_style(self, options: BuildOptions) -> FlagStyle:
        """Unless the options say, `npu` if the text has host code."""
        if options.flag_style:
            return options.flag_style
        may_launch = "<<<" in self.source or self.reads_files(options)
        has_launches = may_launch and self.program(options).has_launches
        return "npu" if has_launches or options.output_format == "executable" else "cce"

    def stage(self, text: str, directory: Path) -> list[str]:
        """The arguments with which a compiler, in the current folder, reads `text` as this file.

        If that is not what the file holds, it is written to `directory`.
        """
        data = text.encode(errors="surrogateescape")
        if self.path and self.path.is_file() and self.path.read_bytes() == data:
            return [as_argument(self.path)]
        path = self.path or Path(TEXT_NAME)
        name = re.sub(rb'[\\"\x00-\x1f?]', lambda m: b"\\%03o" % m[0][0], os.fsencode(path))
        copy = directory / "source" / path.name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(b'#line 1 "%b"\n%b' % (name, data))
        return [f"-I{path.parent}", str(copy)] if self.path else [str(copy)]
