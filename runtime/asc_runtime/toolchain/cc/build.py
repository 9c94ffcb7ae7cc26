"""Runs the host's compiler: to preprocess a source, to compile it once rewritten, and to link."""

import contextlib
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from asc_runtime.cache import Cache
from asc_runtime.fingerprint import digest
from asc_runtime.installation import MODEL_LIBRARY
from asc_runtime.toolchain.backend import BuildOptions
from asc_runtime.toolchain.cc.command_line import STOPS, Command, Source
from asc_runtime.toolchain.cc.encodings import misread_line, require_readable
from asc_runtime.toolchain.cc.kernels import Target, rewrite_kernels
from asc_runtime.toolchain.cc.launches import rewrite_launches
from asc_runtime.toolchain.cc.preprocessed import Preprocessed
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.model_flags import model_flags
from asc_runtime.toolchain.process import CommandError, run
from asc_runtime.toolchain.tokens import decode_source

_DIALECT = "asc_model/dialect.h"
# A file that holds only kernels gets these. Here the host's code is in the same file.
_KERNELS_ONLY = ("-fno-exceptions", "-fvisibility=hidden", "-fno-builtin", "-w")
# The model's structs take wide integers so as to check their range, and the real ones do not.
# The pragmas and attributes that the host does not know are the device compiler's.
_QUIET = ("-Wno-narrowing", "-Wno-unknown-pragmas", "-Wno-attributes")
# A library's own take their place. Left undefined, they get a stray address from gold.
_NO_HOOKS = (
    "__attribute__((weak)) extern const asc_model::LaunchHooks asc_model::launch_hooks = {};"
)
_ONLY_PREPROCESS = ("-M", "-MM", "-E")


class Build:
    """Carries out one command line. A failure raises `ToolchainError`."""

    def __init__(self, command: Command, model: ModelBackend) -> None:
        self._command = command
        self._compiler = model.compiler
        self._root = model.root
        self._includes = [*command.preprocessor, "-isystem", str(model.root / "include")]
        flags = model_flags(model.compiler, BuildOptions(command.soc.name, opt_level=0))
        self._device_flags = [
            *(flag for flag in flags if flag not in _KERNELS_ONLY),
            *command.host,
            *_QUIET,
            *(["-Qunused-arguments"] if model.compiler.is_clang else []),
        ]

    def run(self) -> None:
        command = self._command
        with tempfile.TemporaryDirectory(prefix="asc-cc-") as folder:
            inputs = []
            for number, each in enumerate(command.linker):
                if isinstance(each, Source):
                    inputs.append(self._compile(each, Path(folder, str(number))))
                else:
                    inputs.append(each)
            if not command.stop:
                self._link(inputs, command.output or "a.out")

    def _compile(self, source: Source, scratch: Path) -> str:
        """Returns the path of what it made."""
        command = self._command
        stop = command.stop or "-c"
        target = command.output or f"{Path(source.path).stem}{STOPS[stop] or '.o'}"
        is_kept = command.stop and (command.output or STOPS[stop])
        output = target if is_kept else f"{scratch}.o"
        dependency = self._dependency_flags(target)
        if source.language == "asc":
            self._compile_ascend_c(source.path, [stop, "-o", output], dependency, scratch)
        else:
            self._compile_host(source, [stop, "-o", output, *dependency])
        if stop in _ONLY_PREPROCESS and not is_kept and Path(output).exists():
            sys.stdout.buffer.write(Path(output).read_bytes())
        return output

    def _dependency_flags(self, target: str) -> list[str]:
        """Spells out the defaults, which the compiler would take from our temporary names."""
        flags = list(self._command.dependency)
        if "-MD" in flags or "-MMD" in flags:
            if "-MF" not in flags:
                flags += ["-MF", str(Path(target).with_suffix(".d"))]
            if "-MT" not in flags and "-MQ" not in flags:
                flags += ["-MQ", target]
        return flags

    def _compile_host(self, source: Source, flags: Sequence[str]) -> None:
        host = ["-std=c++17", *self._command.host]
        if source.language == "c":
            host = [flag for flag in host if not (flag.startswith("-std=") and "++" in flag)]
        self._run_compiler([*host, *self._includes, *flags, "-x", source.language, source.path])

    def _compile_ascend_c(
        self, path: str, goal: Sequence[str], dependency: Sequence[str], scratch: Path
    ) -> None:
        if goal[0] in _ONLY_PREPROCESS:
            self._preprocess(path, [*goal, *dependency], scratch)
            return
        text = scratch.with_suffix(".ii")
        self._preprocess(path, ["-E", "-o", str(text), *dependency], scratch)
        source = Preprocessed(_read(text), _DIALECT)
        require_readable(source.own_files - {path})
        soc = self._command.soc.name
        switches = self._command.switches
        target = Target(
            soc, self._command.auto_sync, "-dc" in switches, "--enable-simt" in switches
        )
        rewrite_launches(source, rewrite_kernels(source, target), is_simt=target.is_simt)
        chip = f'[[maybe_unused]] static bool asc_model_chip = asc_model::choose_chip("{soc}");'

        def compile_after(preamble: str, *flags: str) -> None:
            _write(text, f"{source.edited(preamble)}\n{chip}\n{_NO_HOOKS}\n")
            self._run_compiler([*self._device_flags, *flags, *goal, str(text)])

        # The preamble is tokens with no macro left in them, so its text is all that it depends on.
        flags = [flag for flag in self._device_flags if not flag.startswith("-W")]
        key = digest("preamble", self._compiler.identity, source.preamble, *flags)
        cache = Cache.default()
        header = cache.file(
            key, ".gch", lambda output: self._precompile(source.preamble, output, scratch)
        )
        try:
            if header is None:
                compile_after(source.preamble)
            elif self._compiler.is_clang:
                compile_after("", *_for_clang("-include-pch", header, "-fno-validate-pch"))
            else:
                compile_after(f"\n#pragma GCC pch_preprocess {_quoted(header)}")
        except CommandError as error:
            if not header or not re.search("PCH|precompiled", error.output):
                raise
            cache.discard(key)
            compile_after(source.preamble)

    def _preprocess(self, path: str, flags: Sequence[str], scratch: Path) -> None:
        dialect = ["-include", _DIALECT]
        data = Path(path).read_bytes()
        if not misread_line(data):
            self._run_compiler(
                [*self._device_flags, *dialect, *self._includes, *flags, "-x", "c++", path]
            )
            return
        scratch.mkdir()
        copy = scratch / "decoded.cc"
        _write(copy, f"#line 1 {_quoted(path)}\n{decode_source(data)}")
        beside = ["-iquote", str(Path(path).parent)]
        self._run_compiler(
            [*self._device_flags, *dialect, *beside, *self._includes, *flags, str(copy)]
        )
        if "-MF" in flags:
            rules = Path(flags[flags.index("-MF") + 1])
            _write(rules, _read(rules).replace(_for_make(copy), _for_make(path)))

    def _precompile(self, preamble: str, output: Path, scratch: Path) -> None:
        text = scratch.with_suffix(".h")
        _write(text, f"{preamble.lstrip()}\n")
        if self._compiler.is_clang:
            flags = _for_clang("-fmodules-embed-all-files")
        else:
            flags = ["-fpreprocessed"]
        self._run_compiler(
            [*self._device_flags, "-w", *flags, "-x", "c++-header", str(text), "-o", str(output)]
        )

    def _link(self, inputs: Sequence[str], output: str) -> None:
        switches = self._command.switches
        if switches & {"-lib", "-r"}:
            objects = [each for each in inputs if each.endswith((".o", ".obj"))]
            if "-r" in switches:
                self._run_compiler(["-r", "-nostdlib", *objects, "-o", output])
            else:
                Path(output).unlink(missing_ok=True)
                self._run([os.environ.get("AR") or "ar", "rcs", output, *objects])
            return
        model = [str(self._root / MODEL_LIBRARY)]
        if self._root.is_absolute():  # A relative one would load from wherever the program runs.
            model += ["-Xlinker", f"-rpath={self._root}"]
        shared = ["-shared"] if "-shared" in switches else []
        arguments = [*self._command.host, *shared, *inputs, *model, "-o", output]
        # For a small program, gold takes a third of the time of GNU ld, which has the last word.
        if self._command.sources and not shared and shutil.which("ld.gold"):
            with contextlib.suppress(CommandError):
                self._run_compiler(["-fuse-ld=gold", *arguments])
                return
        self._run_compiler(arguments)

    def _run_compiler(self, arguments: Sequence[str]) -> None:
        colour = ["-fdiagnostics-color=always"] if sys.stderr.isatty() else []
        self._run([*self._compiler.command, *colour, *arguments])

    def _run(self, command: Sequence[str]) -> None:
        if "-v" in self._command.switches:
            print(shlex.join(command), file=sys.stderr)
        sys.stderr.write(run(command, Path.cwd()))


def _for_clang(*flags: str | Path) -> list[str]:
    return [word for flag in flags for word in ("-Xclang", str(flag))]


def _quoted(path: str | Path) -> str:
    escaped = str(path).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def _for_make(path: str | Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "\\ ").replace("#", "\\#")


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="surrogateescape"))
