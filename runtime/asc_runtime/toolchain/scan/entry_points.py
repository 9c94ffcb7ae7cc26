"""Finds the kernels of a text, what each may call, and which cores it runs on."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from asc_catalog.chips import CORES_OF_KERNEL_TYPE
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.preprocessor import Expansion, Word, split_at_commas
from asc_runtime.toolchain.tokens import closer_of

_MIXED = {
    f"{cubes},{vectors}": name
    for name, (cubes, vectors) in CORES_OF_KERNEL_TYPE.items()
    if name.startswith("MIX")
}
_NOT_FUNCTIONS = frozenset(("decltype", "alignas", "noexcept", "requires"))
_OF_CUBE = frozenset(
    "A1 A2 B1 B2 CO1 Mmad Fixpipe L0A L0B L0C __cbuf__ __ca__ __cb__ __cc__ TMATMUL".split()
)
_OF_VECTOR = frozenset("VECIN VECOUT VECCALC LCM UB __ubuf__ Vec".split())
_SIGNALS = re.compile(
    r"SyncAll|CrossCore(Set|Wait)Flag|ffts_cross_core_sync|asc_sync_\w+_(arrive|wait)"
)
_PRINTS = re.compile(
    r"printf|PRINTF|DumpTensor|DumpAccChkPoint|PrintTimeStamp|(ascendc_)?assert|TPRINT"
    r"|asc_dump\w*|asc_time_stamp"
)


class Function(NamedTuple):
    """A definition."""

    name: Word
    head: Sequence[Word]
    """What stands before the name."""
    parameter_list: Sequence[Word]
    """With its brackets, as the body is."""
    tail: Sequence[Word]
    """What stands between those and the body, such as a constructor's initializers."""
    body: Sequence[Word]
    is_global: bool
    """It is in no namespace and no class."""

    @property
    def parameters(self) -> list[list[Word]]:
        found = split_at_commas(self.parameter_list[1:-1], "()[]{}<>")
        return [] if [[word.text for word in each] for each in found] == [["void"]] else found

    def is_marked(self, *qualifiers: str) -> bool:
        return any(word.text in qualifiers for word in self.head)


@dataclass(frozen=True)
class Program:
    """One text, with its own headers."""

    name: str
    expansion: Expansion

    @cached_property
    def functions(self) -> list[Function]:
        return list(_definitions(self.expansion.words))

    @cached_property
    def kernels(self) -> list[Function]:
        """Where nothing is `__global__`, as in what ptoas writes, they are marked `AICORE`."""
        return [each for each in self.functions if each.is_marked("__global__")] or [
            each
            for each in self.functions
            if each.is_marked("AICORE") and not each.is_marked("inline", "static")
        ]

    @property
    def exportable_kernels(self) -> list[Function]:
        """Those that a name alone stands for."""
        return [each for each in self.kernels if each.is_global and not each.is_marked("template")]

    @cached_property
    def has_launches(self) -> bool:
        return bool(launches_in(self.expansion.words))

    def kernel(self, name: str) -> Function:
        for each in self.kernels:
            if each.name.text == name:
                return each
        names = ", ".join(dict.fromkeys(each.name.text for each in self.kernels)) or "none"
        raise ToolchainError(f"{self.name} has no kernel called {name!r}. It has: {names}.")

    def reach(self, kernel: Function) -> list[Word]:
        """The words of a kernel, and of each function or class that it leads to by name."""
        reached, seen = list(kernel.body), set[str]()
        for word in reached:  # It grows.
            if word.text not in seen:
                seen.add(word.text)
                reached += self._words_by_name.get(word.text, ())
        return reached

    @cached_property
    def _words_by_name(self) -> dict[str, list[Word]]:
        found: dict[str, list[Word]] = {}
        kernels = {*map(id, self.kernels)}
        for each in self.functions:
            if id(each) not in kernels:
                found.setdefault(each.name.text, []).extend([*each.tail, *each.body])
        for name, members in _class_members(self.expansion.words, self.functions):
            found.setdefault(name, []).extend(members)
        return found

    def named_type(self, kernel: Function) -> str | None:
        """Such as `MIX_AIC_1_2`: what the kernel's qualifier says, or else the macro in its body.

        With neither, a kernel that registers a Matmul has the cores that this needs.
        """
        for index, word in enumerate(kernel.head):
            if word.text in ("__cube__", "__vector__"):
                return "AIC_ONLY" if word.text == "__cube__" else "AIV_ONLY"
            if word.text == "__mix__":
                return _of_ratio(kernel, kernel.head[index + 2 : closer_of(kernel.head, index + 1)])
        named = {
            value.text.removeprefix("KERNEL_TYPE_")
            for macro, value in zip(kernel.body, kernel.body[2:], strict=False)
            if macro.text == "KERNEL_TASK_TYPE_DEFAULT"
        }
        if len(named) > 1:
            raise ToolchainError(
                f"{kernel.name.place}: the kernel {kernel.name.text} names the types"
                f" {' and '.join(sorted(named))}. Keep one KERNEL_TASK_TYPE_DEFAULT."
            )
        if named:
            return named.pop()
        if any(word.text.startswith("REGIST_MATMUL_OBJ") for word in self.reach(kernel)):
            return "AIC_ONLY" if self.is_cube_only else "MIX_AIC_1_2"
        return None

    def kernel_type(self, kernel: Function) -> str:
        """The type that it names, or else the one that its memories and signals need."""
        if (named := self.named_type(kernel)) in CORES_OF_KERNEL_TYPE:
            return str(named)
        used = {word.text for word in self.reach(kernel)}
        if used & _OF_CUBE and used & _OF_VECTOR:
            return "MIX_AIC_1_2"
        core = "AIC" if used & _OF_CUBE else "AIV"
        return f"MIX_{core}_1_0" if any(map(_SIGNALS.fullmatch, used)) else f"{core}_ONLY"

    def prints(self, kernel: Function) -> bool:
        return any(_PRINTS.fullmatch(word.text) for word in self.reach(kernel))

    @property
    def is_cube_only(self) -> bool:
        """Whether the cube cores call Matmul themselves."""
        return "ASCENDC_CUBE_ONLY" in self.expansion.macros


def launches_in(words: Sequence[Word]) -> dict[int, int]:
    """For the index at which each `<<<...>>>` starts, the index after its end."""
    texts = [word.text for word in words]
    launches, start = {}, None
    for index, text in enumerate(texts):
        if text == "<" and texts[index : index + 3] == ["<"] * 3 and texts[index - 1] != "operator":
            start = index
        elif start is not None and texts[index : index + 4] == [*">>>("]:
            launches[start], start = index + 3, None
    return launches


def _of_ratio(kernel: Function, ratio: Sequence[Word]) -> str:
    written = "".join(word.text for word in ratio)
    if name := _MIXED.get(written):
        return name
    raise ToolchainError(
        f"{kernel.name.place}: {kernel.name.text} is __mix__({written.replace(',', ', ')})"
        f", which no chip has. Give __mix__ one of {', '.join(f'({each})' for each in _MIXED)}."
    )


def _definitions(words: Sequence[Word]) -> Iterator[Function]:
    scopes: list[bool] = []  # For each open brace, whether it is that of `extern "C"`.
    start = index = 0
    opener: int | None = None  # Of the parameters in the declaration that began at `start`.
    while index < len(words):
        text, previous = words[index].text, words[index - 1].text if index > start else ""
        if text == "<" and opener is None and previous != "operator":
            index = _closing_angle(words, index) or index
        elif text == "(":
            is_name = previous.isidentifier() and previous not in _NOT_FUNCTIONS
            is_qualifier = previous.startswith("__") and previous.endswith("__")
            # A macro of CANN's may stand before a definition with no semicolon.
            is_macro = opener == start + 1 and words[start].text.isupper()
            if (is_name and not is_qualifier) or (opener is None and not is_name and previous):
                opener = index if opener is None or is_macro else opener
            index = closer_of(words, index)
        elif text == "{" and opener is not None:
            end, closer = closer_of(words, index), closer_of(words, opener)
            tail = words[closer + 1 : index]
            if not _opens_initializer(tail):
                parts = words[start : opener - 1], words[opener : closer + 1], tail
                yield Function(words[opener - 1], *parts, words[index : end + 1], all(scopes))
                start, opener = end + 1, None
            index = end
        elif text in ("{", "}", ";"):
            if text == "{":
                scopes.append(previous.startswith('"'))
            elif text == "}":
                del scopes[-1:]
            start, opener = index + 1, None
        index += 1


def _closing_angle(words: Sequence[Word], index: int) -> int | None:
    """The end of a template's parameters or arguments, whose brackets are no function's."""
    depth = 0
    while index < len(words) and (text := words[index].text) not in (";", "}", "__global__"):
        if text == "{" and words[index - 1].text == ")":
            break
        if text in ("(", "[", "{"):
            index = closer_of(words, index)
        depth += (text == "<" and words[index - 1].text.isidentifier()) - (text == ">")
        if depth <= 0:
            return index
        index += 1
    return None


def _opens_initializer(tail: Sequence[Word]) -> bool:
    """Whether a brace after these words of a constructor is a member's, as in `: tile{...}`."""
    texts = [word.text for word in tail]
    return ":" in texts and (texts[-1].isidentifier() or texts[-1] in (">", ">>"))


def _class_members(
    words: Sequence[Word], functions: Sequence[Function]
) -> Iterator[tuple[str, list[Word]]]:
    """The name of each class or alias, and its words but for its methods."""
    bodies = {id(each.body[0]) for each in functions}
    for start, (keyword, name) in enumerate(itertools.pairwise(words)):
        if keyword.text not in ("class", "struct", "using"):
            continue
        members, depth, index = [], 0, start + 2
        while index < len(words):
            word = words[index]
            if id(word) in bodies:
                index = closer_of(words, index) + 1
                continue
            depth += (word.text == "{") - (word.text == "}")
            if depth <= 0 and word.text in (";", "}", "class"):
                break
            members.append(word)
            index += 1
        pairs = itertools.pairwise([*members, name])
        yield name.text, [word for word, following in pairs if following.text != "("]
