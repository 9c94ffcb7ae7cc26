"""Splits C++ text into tokens, so that what comments and strings hold is never taken for code."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol, cast

Kind = Literal["name", "number", "string", "punctuation", "directive"]

_SPLICE = r"\\\r?\n"
_COMMENT = rf"//(?:{_SPLICE}|[^\n])*+|/\*.*?(?:\*/|\Z)"
# As in a compiler, a quote that is never closed takes the rest of its line.
_QUOTED = r'"(?:\\\r\n|\\.|[^"\\\n])*+"?'
_STRING = (
    r'(?:u8|[uUL])?R"(?P<fence>[^ ()\\\n]{0,16})\(.*?(?:\)(?P=fence)"|\Z)'
    rf"""|(?:u8|[uUL])?(?:{_QUOTED}|'(?:\\.|[^'\\\n])*+'?)"""
)
_TOKEN = re.compile(
    rf"""(?:\s+|{_SPLICE}|{_COMMENT})*+(?:
        (?P<directive>\#(?:{_SPLICE}|{_COMMENT}|{_QUOTED}|'\\?"'|[^\n])*+)
      | (?P<string>{_STRING})
      | (?P<name>[^\W\d]\w*+)
      | (?P<number>\.?\d(?:[eEpP][+-]|'\w|[\w.])*+)
      | (?P<punctuation>::|->|&&|\|\||\+\+|--|[-+*/%&|^=!]=|\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class _Spelled(Protocol):
    @property
    def text(self) -> str: ...


class Token(NamedTuple):
    """A directive is one token. `<` and `>` always stand alone, as they may close templates."""

    kind: Kind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def decode_source(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or GBK, with no byte order mark and with plain newlines.

    GBK has to be decoded, since the second byte of a character may be a backslash. Bytes that fit
    none of these are kept, as surrogates.
    """
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_wide else ("utf-8-sig", "gb18030"):
        try:
            text = data.decode(encoding)
            break
        except UnicodeDecodeError:
            continue
    else:
        text = data.decode("utf-8-sig", errors="surrogateescape")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tokenize(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """The tokens of `text`, or of a part of it, such as what follows the `#` of a directive."""
    end = len(text) if end is None else end
    while found := _TOKEN.match(text, start, end):
        kind = cast("Kind", found.lastgroup)
        yield Token(kind, found[kind], found.start(kind))
        start = found.end()


def closer_of(tokens: Sequence[_Spelled], opener: int) -> int:
    """The index of the bracket that closes the one at `opener`, or else `len(tokens)`."""
    if opener >= len(tokens) or tokens[opener].text not in _CLOSERS:
        return opener - 1  # The brackets are missing, so nothing is in them.
    opening, depth = tokens[opener].text, 0
    closing = _CLOSERS[opening]
    for index in range(opener, len(tokens)):
        depth += (tokens[index].text == opening) - (tokens[index].text == closing)
        if depth == 0:
            return index
    return len(tokens)


def word_at(tokens: Sequence[_Spelled], index: int) -> str:
    """The text of a token, or nothing beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def head_around(tokens: Sequence[_Spelled], index: int) -> range:
    """The declaration that a token is in, up to its `{` or `;`, or else to the end."""
    start = end = index
    while word_at(tokens, start - 1) not in ("", ";", "{", "}"):
        start -= 1
    while (word := word_at(tokens, end)) not in ("", ";", "{"):
        end = closer_of(tokens, end) + 1 if word == "(" else end + 1
    return range(start, min(end, len(tokens)))
