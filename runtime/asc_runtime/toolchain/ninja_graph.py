"""Writes the steps of a build as a ninja file, and has ninja run those that are out of date."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ninja

from asc_runtime.toolchain.process import CommandError, ToolchainError, compilers_environment

# A link's dependency file repeats its inputs, so that `ninja -t deps` shows the whole graph.
_COMPILE = "$words -MD -MF $out.d -o $out"
_LINK = "$words -o $out && echo $out: $in > $out.d"
_RULES = {"asc_compile": _COMPILE, "compile": _COMPILE, "asc_devlink": _LINK, "link": _LINK}


class Step(NamedTuple):
    """`words` is the command but for its outputs. Relative paths start in the graph's folder."""

    rule: str
    output: str
    inputs: Sequence[str]
    words: Sequence[str]
    also_reads: Sequence[str] = ()


class NinjaGraph:
    """The caller sees to it that only one process builds in `folder` at a time."""

    def __init__(self, folder: Path, steps: Sequence[Step]) -> None:
        lines = []
        for name, command in _RULES.items():
            lines += [f"rule {name}", f"  command = {command}", f"  description = {name} $out"]
            lines += ["  depfile = $out.d", "  deps = gcc"]
        for step in steps:
            inputs = [*map(_path, step.inputs), "|", *map(_path, step.also_reads)]
            lines.append(f"build {_path(step.output)}: {step.rule} {' '.join(inputs)}")
            lines.append(f"  words = {_text(shlex.join(step.words))}")
        self._folder = folder
        self._text = os.fsencode("\n".join([*lines, ""]))

    def is_current(self) -> bool:
        """Whether a build would do nothing."""
        return "no work to do" in self._run(["-n"], echo=False)

    def build(self, *, verbose: bool = False, jobs: int | None = None) -> None:
        """`jobs` is by default `MAX_JOBS`, or else ninja's own choice."""
        limit = str(jobs or os.environ.get("MAX_JOBS", ""))
        if limit and not limit.isdecimal():
            raise ToolchainError(f"MAX_JOBS is {limit!r}. Set it to a whole number, or unset it.")
        self._run([*["-v"] * verbose, *[f"-j{limit}"] * bool(limit)], echo=verbose)

    def _run(self, flags: Sequence[str], *, echo: bool) -> str:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / "build.ninja").write_bytes(self._text)
        program = shutil.which("ninja", path=ninja.BIN_DIR) or shutil.which("ninja")
        if not program:
            raise ToolchainError("there is no ninja on PATH. Run `pip install ninja`.")
        command, lines = [program, *flags], []
        with subprocess.Popen(
            command,
            cwd=self._folder,
            env=compilers_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                lines.append(line)
                if echo:
                    print(line, end="", file=sys.stdout, flush=True)
        if process.returncode:
            raise CommandError(command, self._folder, process.returncode, "".join(lines))
        return "".join(lines)


def _text(text: str) -> str:
    if "\n" in text or "\r" in text:
        raise ToolchainError(f"ninja takes no line break, and {text!r} has one. Take it out.")
    return text.replace("$", "$$")


def _path(path: str) -> str:
    if "|" in path:
        raise ToolchainError(f"ninja takes no `|` in a path, and {path} has one. Rename it.")
    return _text(path).replace(" ", "$ ").replace(":", "$:")
