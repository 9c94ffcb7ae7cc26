"""The back end for the CPU model: the host's compiler, against our own `kernel_operator.h`."""

import functools
import re
import shlex
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from asc_runtime.cache import Cache
from asc_runtime.fingerprint import digest, tree_digest
from asc_runtime.installation import MODEL_LIBRARY, NATIVE, not_built
from asc_runtime.toolchain.backend import BuildOptions, Target
from asc_runtime.toolchain.host_compiler import HostCompiler
from asc_runtime.toolchain.model_flags import model_flags
from asc_runtime.toolchain.process import CommandError, ToolchainError, produce, run
from asc_runtime.toolchain.qualifiers import with_qualifiers_spelled_out
from asc_runtime.toolchain.refusals import refusal_in
from asc_runtime.toolchain.unit import TEXT_NAME, Unit

_ASC_CC = Path(__file__).absolute().parent / "cc/as_child.py"
# The compiler sees only relative names, so none of the machine's paths reaches a binary.
_INCLUDE = "include"
_HEADER = f"{_INCLUDE}/kernel_operator.h"
_BINARY = "kernel.so"

# A precompiled header stands for the start of the text, so nothing may come before the include.
_STARTS_WITH_HEADER = re.compile(
    r'(?>\s+|//[^\n]*|/\*.*?\*/)*+#\s*include\s*["<]kernel_operator\.h[">]', re.DOTALL
)

_NAMES_A_TYPE = re.compile("__cube__|__vector__|__mix__|KERNEL_TASK_TYPE|REGIST_MATMUL_OBJ")

# -O1 halves the time of a scalar loop, and more gains nothing: the rest of a kernel's work is done
# in the library. But it makes each line several times dearer to build, so long texts go without.
_MOST_LINES_TO_OPTIMISE = 400

_LINK_FLAGS = (
    "-shared",
    # Reading the C++ library's symbols is most of the cost of an ordinary link.
    "-nostdlib",
    "-Wl,--as-needed,-z,defs",
    "-lm",
    "-lc",
    "-lgcc",
)


@dataclass(frozen=True)
class ModelBackend:
    """Builds shared libraries for the model whose headers and library are in `root`."""

    compiler: HostCompiler
    root: Path
    target: ClassVar[Target] = "model"

    @classmethod
    def find(cls, compiler: str | None = None, root: Path | None = None) -> Self:
        """By default, the model that is installed with the SDK, and the host's usual compiler."""
        root = root or NATIVE
        for name in (_HEADER, MODEL_LIBRARY):
            if not (root / name).is_file():
                raise ToolchainError(not_built(root / name))
        return cls(HostCompiler.find(compiler), root)

    def host_code_compiler(self, options: BuildOptions) -> list[str]:
        """`asc-cc`, with what bisheng's flags cannot say."""
        return [
            *(sys.executable, "-P", str(_ASC_CC)),
            f"--model-dir={self.root}",
            f"--host-compiler={shlex.join(self.compiler.command)}",
            f"--npu-soc={options.soc}",
            *([] if options.auto_sync else ["--cce-auto-sync=off"]),
        ]

    def fingerprint(self, options: BuildOptions) -> str:
        flags = [*self._compile_flags(options), *_LINK_FLAGS]
        return digest("model", self.compiler.identity, model_digest(self.root), *flags)

    def build(
        self, unit: Unit, options: BuildOptions, directory: Path, cache: Cache | None
    ) -> bytes:
        if unit.source.count("\n") > _MOST_LINES_TO_OPTIMISE:
            options = replace(options, opt_level=0)
        # Each line keeps its number.
        text = f"{with_qualifiers_spelled_out(unit.source)}\n\n{_exports(unit, options)}"
        if unit.reads_files(options):
            return self._build_in_place(unit.stage(text, directory), options, directory)
        (directory / TEXT_NAME).write_bytes(text.encode(errors="surrogateescape"))
        for name in (_INCLUDE, MODEL_LIBRARY):
            (directory / name).symlink_to(self.root.absolute() / name)

        def compile_and_link(*flags: str) -> bytes:
            command = [*self.compiler.command, *self._compile_flags(options), *flags]
            if options.debug:
                command += [f"-ffile-prefix-map={directory.resolve()}=."]
            run([*command, TEXT_NAME, MODEL_LIBRARY, *_LINK_FLAGS, "-o", _BINARY], directory)
            return (directory / _BINARY).read_bytes()

        if cache is None or options.debug or not _STARTS_WITH_HEADER.match(unit.source):
            return compile_and_link()

        # Clang's precompiled header refers to its sources by absolute path.
        key = digest("precompiled header", self.fingerprint(options), str(self.root.absolute()))
        try:
            header = cache.file(key, ".gch", functools.partial(self._precompile, options))
            return compile_and_link(*self.compiler.use_precompiled(header) if header else ())
        except CommandError as error:
            if refusal_in(error):
                raise
        # Either the text is at fault, and this fails with a command that needs no cache to be
        # repeated, or the precompiled header was, as when the system's headers have changed.
        binary = compile_and_link()
        cache.discard(key)
        return binary

    def _build_in_place(self, source: list[str], options: BuildOptions, directory: Path) -> bytes:
        """In the current folder, so that the author's paths mean what they do to the author."""
        command = [*self.compiler.command, *self._compile_flags(options, self.root)]
        command += (f"-ffile-prefix-map={each}=." for each in (Path.cwd(), directory))
        command += ["-x", "c++", *source, "-x", "none", str(self.root / MODEL_LIBRARY)]
        return produce([*command, *options.link_flags, *_LINK_FLAGS], directory / _BINARY)

    def _precompile(self, options: BuildOptions, output: Path) -> None:
        command = [*self.compiler.command, *self._compile_flags(options)]
        run([*command, "-x", "c++-header", _HEADER, "-o", str(output)], self.root)

    def _compile_flags(self, options: BuildOptions, root: Path = Path()) -> list[str]:
        own = [*options.preprocessor_flags, *options.flags]
        return [*model_flags(self.compiler, options), f"-I{root / _INCLUDE}", *own]


def _exports(unit: Unit, options: BuildOptions) -> str:
    types: dict[str, str | None] = dict.fromkeys(unit.kernels)
    if not types or unit.reads_files(options) or _NAMES_A_TYPE.search(unit.source):
        program = unit.program(options)
        found = {each.name.text: each for each in program.exportable_kernels}
        for name in list(types) or found:
            types[name] = program.named_type(found[name]) if name in found else None
    return "".join(
        f"ASC_MODEL_EXPORT({name}, KERNEL_TYPE_{kernel_type or 'MAX'})\n"
        for name, kernel_type in types.items()
    )


@functools.cache
def model_digest(root: Path = NATIVE) -> str:
    """A binary runs on each model that has the digest of the one it was built for."""
    return tree_digest(root / _INCLUDE)
