"""Reads a user's file up to a limit, and writes one so that nobody finds it half written."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

PARTIAL_SUFFIX = ".partial"
MAX_INPUT_BYTES = 32 << 20


def read_input(source: Path | BinaryIO) -> bytes:
    """Raises OSError, whose `strerror` is the cause, also for a file that is over the limit."""
    with source.open("rb") if isinstance(source, Path) else contextlib.nullcontext(source) as file:
        data = file.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        cause = f"it is over {MAX_INPUT_BYTES >> 20} MiB. Name a smaller file, or split it"
        raise OSError(errno.EFBIG, cause)
    return data


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which then takes the place of `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    partial.touch(exist_ok=False)
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
