"""Runs a compiler, and reports its failure so that it can be repeated."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path


class ToolchainError(Exception):
    """A kernel cannot be built: a tool is missing, or it failed."""


class CommandError(ToolchainError):
    """A tool ran in `directory` and failed, having printed `output`."""

    def __init__(self, command: Sequence[str], directory: Path, status: int, output: str) -> None:
        super().__init__(command, directory, status, output)
        self.command = command
        self.directory = directory
        self.status = status
        self.output = output

    def __str__(self) -> str:
        if self.status < 0:
            outcome = f"was stopped by a signal ({signal.strsignal(-self.status)})"
        else:
            outcome = f"failed with status {self.status}"
        return (
            f"{Path(self.command[0]).name} {outcome}:\n{self.output.rstrip()}\n\n"
            f"To repeat it:\n  cd {shlex.quote(str(self.directory))} && {shlex.join(self.command)}"
        )


def run(
    command: Sequence[str],
    directory: Path,
    environment: Mapping[str, str] | None = None,
    *,
    timeout: float | None = None,
) -> str:
    """Runs `command` in `directory`, with no shell, and returns all that it printed."""
    try:
        result = subprocess.run(
            command,
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise ToolchainError(f"{command[0]} has not ended after {timeout} seconds.") from None
    except OSError as error:
        raise ToolchainError(f"cannot run {command[0]}: {error.strerror}") from None
    if result.returncode != 0:
        raise CommandError(command, directory, result.returncode, result.stdout)
    return result.stdout


def compilers_environment() -> dict[str, str]:
    """The compiler may be `asc-cc`, which has to find the packages that this process has."""
    folders = (str(Path(each).absolute()) for each in sys.path if each)
    return {**os.environ, "ASC_PARENT_PATH": os.pathsep.join(folders)}


def produce(command: Sequence[str], output: Path) -> bytes:
    """Runs a compiler or a linker in the current folder, and returns what it writes."""
    run([*command, "-o", str(output)], Path.cwd(), compilers_environment())
    try:
        return output.read_bytes()
    except FileNotFoundError:
        raise ToolchainError(f"{command[0]} has succeeded, but written no output.") from None


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, which stays if a command fails in it."""
    directory = Path(tempfile.mkdtemp(prefix="asc-build-"))
    keep = False
    try:
        yield directory
    except CommandError:
        keep = True  # The message says how to repeat the command, which needs its files.
        raise
    finally:
        if not keep:
            shutil.rmtree(directory, ignore_errors=True)
