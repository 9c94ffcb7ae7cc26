"""Reads a user's file up to a limit, and writes one so that nobody finds it half written."""

import contextlib
import errno
import json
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


class NotTextError(ValueError):
    """The bytes of `line` are in none of the encodings that `decode_text` knows."""

    def __init__(self, line: int) -> None:
        super().__init__("not valid text. Save it as UTF-8.")
        self.line = line


def decode_text(data: bytes) -> str:
    """A file as editors save it, in UTF-8 or UTF-16, with plain newlines."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise NotTextError(error.object[: error.start].count(b"\n") + 1) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
