"""Expands the macros, conditions and own headers of a text, as far as a reader of it could.

CANN's headers are not read, so a condition on a macro of theirs or of the compiler's stays open.
"""

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from asc_runtime.files import read_input
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.tokens import Token, closer_of, decode_source, tokenize

_INCLUDE = re.compile(r'#\s*include\s*["<]([^">]+)')
_FOREIGN = re.compile(r"_|ASCEND|ASC_|SPLIT_CORE|TILING_KEY|DTYPE_|ORIG_DTYPE_|FORMAT_")
"""How the macros begin that the compiler, its headers or an operator's build define."""
MAX_WORDS_OF_A_MACRO = 100_000
"""That one use of it makes, those that are expanded again included."""
MAX_NESTING = 100
"""Of macros, of conditions, and of headers."""


class Word(NamedTuple):
    """A token of the expanded text."""

    text: str
    file: str
    line: int
    start: int | None = None
    """Where it stands in the main text, unless it comes from a macro or a header."""
    is_certain: bool = True
    """False under a condition that is open."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class _Macro(NamedTuple):
    parameters: Sequence[str] | None
    body: Sequence[str]


class _Branch(NamedTuple):
    """Each is True, False, or None where that is not known."""

    is_taken: bool | None
    was_taken: bool | None


class Expansion(NamedTuple):
    words: list[Word]
    macros: frozenset[str]
    """Those that are defined at the end."""


def expand(text: str, name: str, includes: Sequence[Path], defines: Mapping[str, str]) -> Expansion:
    """`name` is what messages call the text. Its own folder, if it has one, is in `includes`."""
    preprocessor = _Preprocessor(includes)
    for macro, value in defines.items():
        preprocessor.define(list(tokenize(f"{macro} {value}")))
    words = list(preprocessor.read(text, name, None))
    return Expansion(words, frozenset(preprocessor.macros))


def split_at_commas(words: Sequence[Word], brackets: str = "()[]{}") -> list[list[Word]]:
    """The arguments or the parameters in a list."""
    parts: list[list[Word]] = [[]]
    openers, closers, depth = set(brackets[::2]), set(brackets[1::2]), 0
    for word in words:
        depth += (word.text in openers) - (word.text in closers)
        if word.text == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts if words else []


class _Preprocessor:
    def __init__(self, includes: Sequence[Path]) -> None:
        self.macros: dict[str, _Macro] = {}
        self._open_macros: set[str] = set()
        self._includes = includes
        self._seen: set[Path] = set()
        self._branches: list[_Branch] = []
        self._directive = Word("", "", 0)
        self._headers = self._words_made = 0

    def read(self, text: str, name: str, folder: Path | None) -> Iterator[Word]:
        """`folder` is that of a header, and None for the main text."""
        line, position = 1, 0
        for is_directive, run in itertools.groupby(tokenize(text), lambda t: t.kind == "directive"):
            words = []
            states = [each.is_taken for each in self._branches]
            for token in run:
                line, position = line + text.count("\n", position, token.start), token.start
                if is_directive:
                    self._directive = Word("#", name, line)
                    yield from self._obey(token.text, folder)
                elif False not in states:
                    start = None if folder else token.start
                    words.append(Word(token.text, name, line, start, None not in states))
            yield from self._expand(words)

    def define(self, tokens: Sequence[Token]) -> None:
        if not tokens:
            return
        name, rest = tokens[0], [each.text for each in tokens[1:]]
        if rest[:1] == ["("] and tokens[1].start == name.end and ")" in rest:
            end = rest.index(")")
            listed = "".join(rest[1:end]).replace("...", "__VA_ARGS__")
            self.macros[name.text] = _Macro(listed.split(",") if listed else [], rest[end + 1 :])
        else:
            self.macros[name.text] = _Macro(None, rest)

    def _obey(self, directive: str, folder: Path | None) -> Iterator[Word]:
        # Inside a directive, `#` and `##` are operators.
        tokens = list(tokenize(directive[1:].replace("##", " @ ").replace("#", " $ ")))
        keyword, rest = (tokens[0].text, tokens[1:]) if tokens else ("", [])
        states = [each.is_taken for each in self._branches]
        if keyword in ("if", "ifdef", "ifndef"):
            holds = False not in states and self._holds(keyword, rest)
            self._branches.append(_Branch(holds, holds))
            _check_nesting(len(self._branches), self._directive, "conditions")
        elif keyword in ("elif", "else", "endif") and self._branches:
            was_taken = self._branches.pop().was_taken
            if keyword != "endif":
                holds = keyword == "else" or self._holds("if", rest)
                self._branches.append(_next_branch(was_taken, holds))
        elif False in states:
            return
        elif keyword in ("define", "undef") and rest:
            self._change_macro(keyword, rest, is_certain=None not in states)
        elif found := _INCLUDE.match(directive):
            yield from self._include(found[1], folder)

    def _change_macro(self, keyword: str, tokens: Sequence[Token], *, is_certain: bool) -> None:
        name = tokens[0].text
        if not is_certain:
            self._open_macros.add(name)
        if keyword == "undef" or (name in self.macros and not is_certain):
            self.macros.pop(name, None)  # It has one value or another, so its name stays.
        else:
            self.define(tokens)

    def _include(self, name: str, folder: Path | None) -> Iterator[Word]:
        paths = (each / name for each in filter(None, (folder, *self._includes)))
        path = next(filter(os.path.isfile, paths), None)  # It takes any name, however long.
        if path is None or path.name == "kernel_operator.h" or path.resolve() in self._seen:
            return
        self._seen.add(path.resolve())
        try:
            text = decode_source(read_input(path))
        except OSError:
            return  # The compiler will say why.
        self._headers += 1
        _check_nesting(self._headers, self._directive, "headers")
        yield from self.read(text, str(path), path.parent)
        self._headers -= 1

    def _is_defined(self, name: str) -> bool | None:
        if name in self._open_macros:
            return None
        # A header's guard is its own, whatever it begins with.
        is_guard = name.rstrip("_").endswith(("_H", "_HPP"))
        return name in self.macros or (None if _FOREIGN.match(name) and not is_guard else False)

    def _holds(self, keyword: str, tokens: Sequence[Token]) -> bool | None:
        if keyword != "if":
            is_defined = self._is_defined(tokens[0].text) if tokens else None
            return None if is_defined is None else is_defined == (keyword == "ifdef")
        from asc_runtime.toolchain.scan.syntax import parse, text_of, value_of

        text = re.sub(
            r"\bdefined (?:\( (\w+) \)|(\w+))",
            lambda m: {True: "1", False: "0", None: "__open"}[self._is_defined(m[1] or m[2])],
            " ".join(each.text for each in tokens),
        )
        words = self._expand([self._directive._replace(text=e.text) for e in tokenize(text)])
        root = parse(f"({join(words)});")
        if root.has_error or not root.children[0].named_children:
            return None
        value = value_of(
            root.children[0].children[0],
            lambda name: 0 if name.type == "identifier" and self._is_zero(text_of(name)) else None,
        )
        return None if value is None else bool(value)

    def _is_zero(self, name: str) -> bool:
        return self._is_defined(name) is False

    def _expand(
        self, words: Sequence[Word], active: frozenset[str] = frozenset(), depth: int = 0
    ) -> list[Word]:
        result: list[Word] = []
        index = 0
        while index < len(words):
            word, index = words[index], index + 1
            macro = None if word.text in active else self.macros.get(word.text)
            is_called = index < len(words) and words[index].text == "("
            if macro is None or (macro.parameters is not None and not is_called):
                result.append(word)
                continue
            arguments: list[list[Word]] = []
            if macro.parameters is not None:
                end = closer_of(words, index)
                arguments, index = split_at_commas(words[index + 1 : end], "()"), end + 1
            is_certain = word.is_certain and word.text not in self._open_macros
            at = word._replace(start=None, is_certain=is_certain)
            _check_nesting(depth + 1, at, "macros")
            self._words_made = self._words_made if depth else 0
            given = [self._expand(each, active, depth + 1) for each in arguments]
            body = _substitute(macro, given, at)
            self._words_made += len(body)
            if self._words_made > MAX_WORDS_OF_A_MACRO:
                raise _beyond_limit(at, f"a macro expands to over {MAX_WORDS_OF_A_MACRO:,} tokens")
            result += self._expand(body, active | {word.text}, depth + 1)
        return result


def _beyond_limit(at: Word, cause: str) -> ToolchainError:
    return ToolchainError(
        f"{at.place}: {cause} here, which is more than the driver reads. Simplify it, or build in"
        " the flag style npu with no checks (--flag-style npu --no-validate)."
    )


def _check_nesting(depth: int, at: Word, what: str) -> None:
    if depth > MAX_NESTING:
        raise _beyond_limit(at, f"{what} are nested over {MAX_NESTING} deep")


def _next_branch(was_taken: bool | None, holds: bool | None) -> _Branch:
    if was_taken or holds is False:
        return _Branch(False, was_taken)
    return _Branch(holds, holds) if was_taken is False else _Branch(None, holds or None)


def _substitute(macro: _Macro, arguments: Sequence[Sequence[Word]], at: Word) -> list[Word]:
    given = {}
    for index, name in enumerate(macro.parameters or ()):
        parts = arguments[index:] if name == "__VA_ARGS__" else arguments[index : index + 1]
        given[name] = [text for part in parts for text in (",", *(w.text for w in part))][1:]
    texts: list[str] = []
    for previous, text in itertools.pairwise(("", *macro.body)):
        new = given.get(text, [text])
        if text in ("@", "$"):
            continue
        if previous == "$":
            texts.append('""')
        elif previous == "@" and texts and new and texts[-1] != ",":
            texts[-1:] = [texts[-1] + new[0], *new[1:]]
        else:
            texts += new
    return [at._replace(text=each) for each in texts]


def join(words: Iterable[Word]) -> str:
    """The words as text, with the operators put together again that `<` and `>` are part of."""
    return re.sub(r"([<>]) (?=\1(?! \1)|=(?!=))", r"\1", " ".join(each.text for each in words))
