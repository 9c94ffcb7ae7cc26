"""Deals with sources whose bytes a compiler that expects UTF-8 would misread."""

import codecs
from collections.abc import Iterable
from pathlib import Path

from asc_runtime.toolchain.cc.messages import SourceError
from asc_runtime.toolchain.tokens import decode_source


def misread_line(data: bytes) -> int | None:
    """The first line that is UTF-16, or has a GBK character whose second byte is a backslash."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return 1
    if data.isascii():
        return None
    pairs = zip(data.splitlines(), decode_source(data).split("\n"), strict=False)
    for number, (raw, text) in enumerate(pairs, 1):
        if raw.count(b"\\") != text.count("\\"):
            return number
    return None


def require_readable(headers: Iterable[str]) -> None:
    """The preprocessor opens headers by itself, so they cannot be decoded for it."""
    for header in sorted(headers):
        if Path(header).is_file() and (line := misread_line(Path(header).read_bytes())):
            raise SourceError(
                header,
                line,
                "this header is not UTF-8, and a compiler misreads this line of it. "
                "Save it as UTF-8, as `iconv -f GBK -t UTF-8` does.",
            )
