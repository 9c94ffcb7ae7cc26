"""The steps that build one shared library from Ascend C and from the host's C and C++."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from asc_runtime.fingerprint import digest
from asc_runtime.toolchain.backend import Backend, BuildOptions
from asc_runtime.toolchain.host_compiler import HostCompiler
from asc_runtime.toolchain.ninja_graph import Step
from asc_runtime.toolchain.npu_style import compile_command, device_link_command, link_command
from asc_runtime.toolchain.process import ToolchainError

DEVICE_OBJECT = "asc_dlink.o"
LIBRARY = "library.so"

_ASCEND_C = (".asc", ".cce")
_HOST = (".cpp", ".cc", ".cxx", ".c")


@dataclass
class LibrarySteps:
    """Takes the sources one by one. Every path that it is given is absolute."""

    backend: Backend
    _steps: dict[Path, Step] = field(default_factory=dict)

    def compile(
        self, source: Path, asc: BuildOptions, host: BuildOptions, also_reads: Sequence[str] = ()
    ) -> None:
        """Adds an object. The source's name tells which of the two sets of options it takes."""
        if source.suffix not in (*_ASCEND_C, *_HOST):
            raise ToolchainError(
                f"the name of {source} does not tell its language. A source ends in one of"
                f" {', '.join((*_ASCEND_C, *_HOST))}. Leave headers out: the build finds them."
            )
        if not source.is_file():
            raise ToolchainError(f"there is no source {source}. Correct the list of sources.")
        if source.suffix in _ASCEND_C:
            rule, words = "asc_compile", compile_command(self._compiler(asc), [str(source)], asc)
        else:
            rule, words = "compile", _host_command(source, host)
        name = re.sub(r"[^\w.]", "_", source.name, flags=re.ASCII)
        output = f"objects/{name}-{digest(os.fsencode(source))[:8]}.o"
        self._steps[source] = Step(rule, output, [str(source)], words, [words[0], *also_reads])

    def linked(self, link: BuildOptions, device_link_flags: Sequence[str] | None) -> list[Step]:
        """All the steps. With None for its flags, the device link is left to the last link."""
        steps, compiler = [*self._steps.values()], self._compiler(link)
        objects = [each.output for each in steps if each.rule == "asc_compile"]
        others = [each.output for each in steps if each.rule != "asc_compile"]
        if objects and device_link_flags is not None:
            options = BuildOptions(link.soc, objects=objects, flags=device_link_flags)
            words = device_link_command(compiler, options)
            steps.append(Step("asc_devlink", DEVICE_OBJECT, objects, words))
            objects = [DEVICE_OBJECT]
        # Static initializers run in this order: those of the last source run last.
        inputs, given = [*objects, *others], [os.fspath(each) for each in link.objects]
        options = replace(link, output_format="shared", objects=[*inputs, *given])
        return [*steps, Step("link", LIBRARY, inputs, link_command(compiler, options), given)]

    def _compiler(self, options: BuildOptions) -> list[str]:
        program, *words = self.backend.host_code_compiler(options)
        return [str(Path(program).absolute()), *words]


def _host_command(source: Path, options: BuildOptions) -> list[str]:
    flags = [f"-O{options.opt_level}", *["-g"] * options.debug, *options.preprocessor_flags]
    flags += options.flags
    if source.suffix == ".c":
        flags = ["-x", "c", *(each for each in flags if not re.match(r"-std=\w+\+\+", each))]
    return [*HostCompiler.find().command, "-fPIC", *flags, "-c", str(source)]
