"""The preprocessor's output: the tokens of the files that hold Ascend C, and edits to them.

Macros and `#if` are gone from it, and every header is in it. An edit adds and removes no newline,
so the preprocessor's line markers stay true.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from asc_runtime.toolchain.cc.messages import SourceError
from asc_runtime.toolchain.qualifiers import READ_QUALIFIERS
from asc_runtime.toolchain.tokens import Token, closer_of, head_around, tokenize, word_at

_MARKER = re.compile(r'\n# (\d+) "((?:[^"\\\n]|\\.)*+)"(.*)')
_DIALECT = (
    "<<<",
    "__global__",
    "__aicore__",
    "__host__",
    "__cube__",
    "__vector__",
    *READ_QUALIFIERS,
)
# The preamble always has these global names. CANN leaves them free until Matmul is included.
_MATMUL_ENUM = re.compile(r"\nenum (?:class )?(CubeFormat|LayoutMode|BatchMode|IterateOrder) ?\{")


class Piece(NamedTuple):
    """The text from one line marker to the next."""

    file: str
    start: int
    end: int
    depth: int
    is_system: bool


class Preprocessed:
    """`preamble` is the text of `first_header`, which the command line put before the source."""

    def __init__(self, text: str, first_header: str) -> None:
        self._text = text
        self._edits: list[tuple[int, int, str]] = []
        pieces = list(_pieces(text))
        first = next(i for i, each in enumerate(pieces) if each.file.endswith(first_header))
        after = next(i for i in range(first, len(pieces)) if pieces[i].depth < pieces[first].depth)
        self._preamble = slice(pieces[first].start, pieces[after].end)
        # It ends with a marker that returns to the includer, so it starts in the includer too.
        self.preamble = f'\n# 1 "{pieces[after].file}"{text[self._preamble]}'
        pieces = pieces[after + 1 :]
        if not any(each.file.endswith("lib/matmul_intf.h") for each in pieces):
            for name in set(_MATMUL_ENUM.findall(text, self._preamble.stop)):
                self.preamble = re.sub(rf"\b{name}\b", f"asc_model_{name}", self.preamble)
        self.own_files = {_unquoted(name) for name in {p.file for p in pieces if not p.is_system}}

        # Most of the text is the standard library or PyTorch, which would take seconds to tokenize.
        self.opens_namespace = "using namespace AscendC" in text[self._preamble.stop :]
        wanted = set()
        for piece in pieces:
            content = text[piece.start : piece.end]
            prints = self.opens_namespace and not piece.is_system and "printf" in content
            if prints or any(word in content for word in _DIALECT):
                wanted.add(piece.file)
        self.tokens = [
            token
            for piece in pieces
            if piece.file in wanted
            for token in tokenize(text, piece.start, piece.end)
            if token.kind != "directive"
        ]

    def word(self, index: int) -> str:
        return word_at(self.tokens, index)

    def find(self, *words: str, within: range | None = None) -> list[int]:
        tokens = self.tokens
        indices = range(len(tokens)) if within is None else within
        return [index for index in indices if tokens[index].text in words]

    def spells(self, index: int, symbol: str) -> bool:
        """Whether the tokens from `index` on are `symbol`, with no space in it."""
        return 0 <= index < len(self.tokens) and self._text.startswith(
            symbol, self.tokens[index].start
        )

    def closer(self, opener: int) -> int:
        index = closer_of(self.tokens, opener)
        if index == len(self.tokens):
            raise self.error(opener, f"this `{self.word(opener)}` is never closed.")
        return index

    def head_around(self, index: int) -> range:
        """Refuses a declaration that has no end because a parenthesis is left open."""
        head = head_around(self.tokens, index)
        if head.stop == len(self.tokens):
            for opener in self.find("(", within=range(index, head.stop)):
                self.closer(opener)
        return head

    def cut(self, first: int, last: int) -> str:
        """Removes the tokens from `first` to `last`, and gives them as one line."""
        words = []
        for index in range(first, last + 1):
            apart = index > first and self.tokens[index - 1].end < self.tokens[index].start
            words.append(" " * apart + self.word(index))
            self.replace(index, "")
        return "".join(words)

    def replace(self, index: int, text: str) -> None:
        token = self.tokens[index]
        self._edits.append((token.start, token.end, text.ljust(len(token.text))))

    def insert_after(self, index: int, text: str) -> None:
        self._edits.append((self.tokens[index].end, self.tokens[index].end, text))

    def error(self, index: int, message: str) -> SourceError:
        return SourceError(*self._place(self.tokens[index]), message)

    def edited(self, preamble: str) -> str:
        """The text with its edits, and with `preamble` in the place of its own."""
        parts, done = [], 0
        for start, end, text in sorted(
            [(self._preamble.start, self._preamble.stop, preamble), *self._edits],
            key=lambda edit: edit[:2],
        ):
            if start >= done:
                parts += [self._text[done:start], text]
                done = end
        return "".join([*parts, self._text[done:]])

    def _place(self, token: Token) -> tuple[str, int]:
        *_, marker = _MARKER.finditer(self._text, 0, token.start)
        lines = self._text.count("\n", marker.end(), token.start)
        return _unquoted(marker[2]), int(marker[1]) + lines - 1


def _pieces(text: str) -> Iterator[Piece]:
    markers = list(_MARKER.finditer(text))
    ends = [*(marker.start() for marker in markers[1:]), len(text)]
    depth = 0
    for marker, end in zip(markers, ends, strict=True):
        flags = marker[3]
        depth += ("1" in flags) - ("2" in flags)
        yield Piece(marker[2], marker.start(), end, depth, is_system="3" in flags)


def _unquoted(name: str) -> str:
    """The path that a line marker spells as a C string."""

    def unescape(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1], 8)]) if match[1] else match[2]

    return os.fsdecode(re.sub(rb"\\(?:([0-3][0-7]{2})|(.))", unescape, os.fsencode(name)))
