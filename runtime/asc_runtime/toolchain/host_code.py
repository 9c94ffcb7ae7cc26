"""Builds plain C++ for the host against the CPU model: an operator's definition, or its library."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from asc_runtime.installation import MODEL_LIBRARY
from asc_runtime.toolchain.backend import BuildOptions, StrPath, as_argument
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import produce, run, scratch_folder


def build_library(
    name: str,
    texts: Mapping[str, str],
    files: Sequence[StrPath],
    options: BuildOptions,
    model: ModelBackend,
) -> bytes:
    """From the author's `files`, and from `texts`, which are sources and headers by their names."""
    with scratch_folder() as directory:
        flags = ["-shared", "-fvisibility=hidden", "-Wl,-z,defs", "-Xlinker", f"-soname={name}"]
        if model.root.is_absolute():
            flags += ["-Xlinker", f"-rpath={model.root}"]
        return produce(_command(texts, files, options, model, directory) + flags, directory / name)


def run_program(
    texts: Mapping[str, str], files: Sequence[StrPath], options: BuildOptions, model: ModelBackend
) -> bytes:
    """Builds and runs a program. Returns what it writes to the file that its argument names.

    The functions that it does not call need not be defined.
    """
    with scratch_folder() as directory:
        flags = ["-Wl,--unresolved-symbols=ignore-all,-z,lazy", "-no-pie", "-fno-pic"]
        flags += ["-Xlinker", f"-rpath={model.root.absolute()}"]
        produce(_command(texts, files, options, model, directory) + flags, directory / "program")
        run([str(directory / "program"), str(directory / "output")], Path.cwd())
        return (directory / "output").read_bytes()


def _command(
    texts: Mapping[str, str],
    files: Sequence[StrPath],
    options: BuildOptions,
    model: ModelBackend,
    directory: Path,
) -> list[str]:
    for name, text in texts.items():
        (directory / name).write_text(text, encoding="utf-8")
    sources = [str(directory / name) for name in texts if name.endswith(".cpp")]
    return [
        *(*model.compiler.command, "-std=c++17", "-fPIC", f"-ffile-prefix-map={directory}=."),
        *(f"-I{directory}", *options.preprocessor_flags, "-isystem", str(model.root / "include")),
        *(*options.flags, "-x", "c++", *map(as_argument, files), *sources, "-x", "none"),
        "-lstdc++",  # Bazel names the C driver, which would leave it out.
        str(model.root / MODEL_LIBRARY),
    ]
