"""Writes a command's output files: all of them or none, and over no input."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from asc_runtime.files import replacing
from asc_runtime.toolchain.backend import StrPath
from asc_runtime.toolchain.process import ToolchainError


def check_apart(*paths: StrPath | None) -> None:
    """Raises if two of the inputs and outputs are one file. The inputs come first."""
    seen: dict[Path, StrPath] = {}
    for each in filter(None, paths):
        if (real := Path(each).resolve()) in seen:
            raise ToolchainError(f"writing {each} would overwrite {seen[real]}. Name another file.")
        seen[real] = each


def write_outputs(files: Mapping[Path, bytes], *, is_program: bool) -> None:
    """All are written in full before any takes its place."""
    try:
        with contextlib.ExitStack() as stack:
            for path, content in files.items():
                if path.exists() and not path.is_file():  # Such as /dev/null, which has to stay.
                    path.write_bytes(content)
                    continue
                partial = stack.enter_context(replacing(path.resolve()))
                partial.write_bytes(content)
                if is_program and content.startswith(b"\x7fELF"):
                    mode = partial.stat().st_mode
                    partial.chmod(mode | (mode & 0o444) >> 2)
    except OSError as error:
        is_file = isinstance(error, FileExistsError)
        cause = f"{error.filename} is no folder" if is_file else error.strerror
        raise ToolchainError(f"cannot write {path}: {cause}.") from None
