"""Reads bisheng's command line, and sorts its words by the step that needs them."""

import codecs
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from asc_catalog.chips import Soc, find_soc, known_chips
from asc_runtime.files import read_input
from asc_runtime.toolchain.process import ToolchainError

USAGE = """\
usage: asc-cc [options] file...

Builds Ascend C for the CPU model, from bisheng's command line.

  --npu-arch=ARCH       dav-2201 (the default), dav-2002 or dav-3510
  --npu-soc=CHIP        a chip of that architecture, such as Ascend910B4
  -x asc                take the files that follow as Ascend C, whatever their names
  -c                    make an object
  -dc                   make one whose device functions other objects may call
  -shared, -lib, -r     make a shared library, an archive, or one object of several
  -o FILE               name the output
  --cce-auto-sync=off   have the checker count on no flags from the compiler
  -MD, -MMD, -MF, -MT   write a dependency file
  --print-cmake-dir     print the folder for CMake's ASC_DIR
  --print-model-dir     print the folder of the model's headers and library
  --print-cann-libraries  print the libraries for which the model's one stands
  --model-dir=DIR       take the model's headers and library from there
  --host-compiler=NAME  use this, and not ASC_CXX, CXX or g++
  -v                    print each command that is run
  --version             print the SDK's version, and the host's compiler
  -h, --help            print this

The host compiler gets -I, -D, -L, -l, -O, -g, -std, -W, -f and their like.

Examples:
  asc-cc add.asc --npu-arch=dav-2201 -o add
  asc-cc -c kernels.asc -MD -o kernels.o"""

MAX_ARGUMENT_FILES = 32
"""Within one another."""

# What to make, with the suffix of its default name. Where several are given, the first here wins.
STOPS = {"-M": "", "-MM": "", "-E": "", "-fsyntax-only": "", "-S": ".s", "-c": ".o"}
_QUERIES = (
    "--help",
    "--version",
    "--print-cmake-dir",
    "--print-model-dir",
    "--print-cann-libraries",
)
_SYNONYMS = {
    "--shared": "-shared",
    "--cce-build-static-lib": "-lib",
    "-help": "--help",
    "-h": "--help",
    "--asc-aicore-lang": "-xasc",
    "--cce-disable-asc-reserved-ubuf": "-D__ASC_DISABLE_RESERVED_UBUF__",
    "--cce-disable-vf-stack-reserved-ubuf": "-D__ASC_DISABLE_VF_STACK_RESERVED__",
}
_LANGUAGES = {"asc": "asc", "cce": "asc", "c++": "c++", "c": "c", "none": None}
_SUFFIXES = {".asc": "asc", ".cce": "asc", ".cpp": "c++", ".cc": "c++", ".cxx": "c++", ".c": "c"}
_SUFFIXES[".C"] = "c++"  # As in GCC. Any other is known in capitals too.
_BUILT = re.compile(r".*\.(o|obj|a|so(\.\d+)*)")

# Each of these has a value, in the same word or in the next.
_PREPROCESSOR = ("-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-imacros")
_DEPENDENCY = ("-MF", "-MT", "-MQ")
_LINKER = ("-L", "-l", "-Xlinker")
_WITH_VALUE = (*_PREPROCESSOR, *_DEPENDENCY, *_LINKER, "-o", "-x", "-mllvm")

_FOR_LINKER = re.compile(r"-Wl,.*|-fuse-ld=.*|-(s|rdynamic|pie|no-pie|static-lib(gcc|stdc\+\+))")
_FOR_HOST = re.compile(r"-[WfmOg].*|-std=.*|--sysroot=.*|-(w|pthread|pipe|pedantic(-errors)?)")
# These steer the device's code generator, or tools for which the model has its checker.
_WITHOUT_EFFECT = re.compile(
    r"-X(host|aicore)-(start|end)|--sanitizer|--run-mode=(npu|cpu|sim)|--cce-auto-sync-log=.*"
    r"|--cce-(mask-opt|enable-mix|disable-kernel-global-attr-check)"
    r"|--cce-(res-usage|simd-vf-fusion(=true|=false)?)"
)
_STANDARDS = r"-std=(c|gnu)\+\+(1[7z]|2[0a])"
_DEVICE_ONLY = "asks for a device binary with no host code. Build that with `asc compile`."
_REFUSED = {
    "--aicore-only": _DEVICE_ONLY,
    "--cce-aicore-only": _DEVICE_ONLY,
}
CANN_LIBRARIES = frozenset(
    "acl_rt ascend_dump ascendalog ascendc_runtime ascendcl c_sec error_manager ge_common_base "
    "graph_base mmpa platform profapi register runtime tiling_api unified_dlog".split()
)
"""The model's one library stands for these."""


class Source(NamedTuple):
    path: str
    language: str


class Command:
    """What one run of `asc-cc` is asked to do."""

    def __init__(self) -> None:
        self.query: str | None = None
        self.switches: set[str] = set()
        self.output: str | None = None
        self.soc = find_soc()
        self.auto_sync = True
        self.model_dir: Path | None = None
        self.host_compiler: str | None = None
        self.preprocessor: list[str] = []
        self.dependency: list[str] = []
        self.host: list[str] = []
        self.linker: list[Source | str] = []
        """The inputs and the linker's flags, whose order matters."""

    @property
    def sources(self) -> list[Source]:
        return [each for each in self.linker if isinstance(each, Source)]

    @property
    def stop(self) -> str | None:
        """The flag that ends the build before the link."""
        return next((flag for flag in STOPS if flag in self.switches), None)


def parse(arguments: Sequence[str]) -> Command:
    reader = _Reader()
    words = (_SYNONYMS.get(word, word) for word in _expanded(arguments))
    for word in words:
        flag = next((flag for flag in _WITH_VALUE if word.startswith(flag)), None)
        if word in ("--npu-arch", "--npu-soc"):
            reader.read_word(f"{word}={_value_of(word, words)}")
        elif flag and word != "-lib":
            reader.read_pair(flag, word.removeprefix(flag) or _value_of(word, words))
        else:
            reader.read_word(word)
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._command = Command()
        self._language: str | None = None
        self._chip: dict[str, str] = {}
        self._has_input = False

    def read_pair(self, flag: str, value: str) -> None:
        command = self._command
        if flag == "-o":
            command.output = value
        elif flag == "-x":
            if value not in _LANGUAGES:
                raise ToolchainError(f"-x {value} is no known language. Give asc, c++ or c.")
            self._language = _LANGUAGES[value]
        elif flag in _PREPROCESSOR:
            command.preprocessor += [flag, value]
        elif flag in _DEPENDENCY:
            command.dependency += [flag, value]
        elif flag in _LINKER and not (flag == "-l" and value in CANN_LIBRARIES):
            command.linker += [flag, value]

    def read_word(self, word: str) -> None:
        command = self._command
        name, _, value = word.partition("=")
        if not word.startswith("-"):
            self._read_input(word)
        elif word in _QUERIES:
            command.query = word
        elif word == "-dc":
            command.switches |= {word, "-c"}
        elif word in (*STOPS, "-shared", "-lib", "-r", "-v", "--enable-simt"):
            command.switches.add(word)
        elif word in ("-MD", "-MMD", "-MP"):
            command.dependency.append(word)
        elif name in ("--npu-arch", "--npu-soc", "--cce-aicore-arch"):
            self._chip[name] = value
        elif name == "--model-dir":
            command.model_dir = Path(value)
        elif name == "--host-compiler":
            command.host_compiler = value
        elif name == "--cce-auto-sync":
            if value not in ("", "on", "off"):
                raise ToolchainError(f"{word} is not understood. Give it on or off.")
            command.auto_sync = value != "off"
        elif word.startswith("-Wp,"):
            command.preprocessor.append(word)
        elif _FOR_LINKER.fullmatch(word):
            command.linker.append(word)
        elif _FOR_HOST.fullmatch(word):
            command.host.append(word)
        elif not _WITHOUT_EFFECT.fullmatch(word):
            raise ToolchainError(f"{word} {_REFUSED[word]}" if word in _REFUSED else _unknown(word))

    def _read_input(self, path: str) -> None:
        if not Path(path).is_file():
            raise ToolchainError(f"there is no file {path!r}.")
        self._has_input, suffix = True, Path(path).suffix
        if _BUILT.fullmatch(path):
            self._command.linker.append(path)
        elif language := self._language or _SUFFIXES.get(suffix, _SUFFIXES.get(suffix.lower())):
            self._command.linker.append(Source(path, language))
        else:
            raise ToolchainError(
                f"the name {path!r} does not tell its language. Put -x asc or -x c++ before it."
            )

    def finish(self) -> Command:
        command = self._command
        if command.query:
            return command
        command.soc = _choose_soc(self._chip)
        if "--enable-simt" in command.switches and command.soc.architecture.name != "950":
            raise ToolchainError("only the 950 has SIMT. Give --npu-arch=dav-3510.")
        if not self._has_input or (command.stop and not command.sources):
            raise ToolchainError("no source is given. `asc-cc --help` shows how to give one.")
        standard = next((each for each in command.host[::-1] if each.startswith("-std=")), None)
        has_ascend_c = any(each.language == "asc" for each in command.sources)
        if has_ascend_c and standard and not re.fullmatch(_STANDARDS, standard):
            raise ToolchainError(
                f"the CPU model's headers do not build with {standard}. Give -std=c++17."
            )
        if command.stop and command.output and len(command.sources) > 1:
            raise ToolchainError(
                f"-o names one file, but {command.stop} makes one for each of "
                f"{len(command.sources)} sources. Leave -o out, or build them one at a time."
            )
        if command.output and Path(command.output).exists():
            for source in command.sources:
                if Path(command.output).samefile(source.path):
                    raise ToolchainError(f"-o would overwrite {source.path}. Name another file.")
        return command


def _expanded(arguments: Sequence[str], within: Sequence[str] = ()) -> Iterator[str]:
    """The words, with those of each `@file` in its place."""
    for word in arguments:
        if not word.startswith("@"):
            yield word
            continue
        if word in within:
            raise ToolchainError(f"{word} names itself. Take that word out of it.")
        if len(within) >= MAX_ARGUMENT_FILES:
            raise ToolchainError(
                f"{word} is nested over {MAX_ARGUMENT_FILES} deep. Join the files."
            )
        try:
            words = shlex.split(_text_of(read_input(Path(word[1:]))))
        except (OSError, ValueError) as error:
            raise ToolchainError(f"cannot read the arguments in {word}: {error}") from None
        yield from _expanded(words, [*within, word])


def _text_of(data: bytes) -> str:
    """File names keep their bytes, unless a byte order mark says how Windows has saved them."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16") if is_wide else os.fsdecode(data.removeprefix(codecs.BOM_UTF8))
    if "\0" in text:
        raise ValueError("it is not text. Save it as UTF-8.")
    return text.replace("\r\n", "\n")


def _value_of(flag: str, words: Iterator[str]) -> str:
    value = next(words, None)
    if value is None:
        raise ToolchainError(f"{flag} is the last word. Give it a value.")
    return value


def _unknown(word: str) -> str:
    import difflib  # Slow to import.

    known = {*re.findall(r"(?<!\w)--?[\w-]+", USAGE), *_SYNONYMS, *_REFUSED}
    close = difflib.get_close_matches(word.partition("=")[0], known, n=1, cutoff=0.75)
    cure = f"Did you mean {close[0]}?" if close else "`asc-cc --help` lists the flags."
    return f"unknown flag {word}. {cure}"


def _choose_soc(flags: dict[str, str]) -> Soc:
    """The named chip if it has the named architecture, which counts for more, as in bisheng."""
    try:
        named = find_soc(flags.get("--npu-soc"))
    except ValueError as error:
        raise ToolchainError(f"--npu-soc: {error}") from None
    arch = flags.get("--npu-arch", flags.get("--cce-aicore-arch"))
    for soc in (named, *known_chips().socs.values()):
        if arch in (None, soc.architecture.npu_arch, *soc.architecture.aicore_archs.values()):
            return soc
    names = ", ".join(each.npu_arch for each in known_chips().architectures.values())
    raise ToolchainError(f"the CPU model has no architecture {arch!r}. Give --npu-arch {names}.")
