"""Adds up the buffers that a kernel surely reserves in each memory.

A buffer whose size is known only at run time is left out, so the sum is never too large.
"""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tree_sitter import Node

from asc_catalog.chips import Architecture
from asc_runtime.toolchain.scan.entry_points import Program, launches_in
from asc_runtime.toolchain.scan.evaluator import Evaluator
from asc_runtime.toolchain.scan.preprocessor import Word, join
from asc_runtime.toolchain.scan.symbols import Instance, Named
from asc_runtime.toolchain.scan.syntax import parse
from asc_runtime.toolchain.tokens import closer_of

_BLOCK_BYTES = 32
_QUALIFIER = re.compile(r"__\w+__|__inline|AICORE")
_TAKES_ARGUMENTS = ("__attribute__", "__mix__", "__launch_bounds__", "__schedmode__")
_SPELLINGS = {"ASCEND_IS_AIC": "(__cube)", "ASCEND_IS_AIV": "(__vector)"}
_MEMORIES = {
    **dict.fromkeys(("VECIN", "VECOUT", "VECCALC", "LCM"), "UB"),
    **dict.fromkeys(("A1", "B1", "TSCM"), "L1"),
    "A2": "L0A",
    "B2": "L0B",
    "CO1": "L0C",
    "C2PIPE2GM": "FB",
}
_WITH_SPLIT_CORES = _MEMORIES | {"C1": "L1", "C2": "BT"}
_WITH_ONE_CORE = _MEMORIES | {"C1": "UB", "C2": "L0C", "CO2": "UB"}


class Buffer(NamedTuple):
    place: str
    size: int


class Overflow(NamedTuple):
    """A kernel's buffers in one memory, up to the first that does not fit."""

    kernel: str
    memory: str
    buffers: Sequence[Buffer]

    @property
    def total(self) -> int:
        return _total(self.buffers)


def overflows(program: Program, architecture: Architecture) -> list[Overflow]:
    lines = [list(run) for _, run in itertools.groupby(_plain(program), lambda word: word.place)]
    root = parse("\n".join(map(join, lines)))
    kernels = {each.name.text for each in program.kernels}
    ledger = _Ledger(architecture, kernels, [each[0].place for each in lines])
    # The host code that launches a kernel may give it constants.
    hosts = [each for each in program.functions if launches_in(each.body)]
    names = dict.fromkeys([*(each.name.text for each in (*program.kernels, *hosts)), "main"])
    # What lies too deep to follow, such as a very long `else if`, is left out as well.
    with contextlib.suppress(RecursionError):
        evaluator = Evaluator(root, ledger)
        for name in names:
            with contextlib.suppress(RecursionError):
                evaluator.run(name)
    return list(ledger.overflows.values())


def _plain(program: Program) -> Iterator[Word]:
    """The words that are surely compiled, as standard C++: a launch becomes a call."""
    words = [each for each in program.expansion.words if each.is_certain]
    launches, index = launches_in(words), 0
    while index < len(words):
        word, index = words[index], index + 1
        if index - 1 in launches:
            index = launches[index - 1]
        elif word.text in _TAKES_ARGUMENTS and index < len(words) and words[index].text == "(":
            index = closer_of(words, index) + 1
        elif not _QUALIFIER.fullmatch(word.text):
            text = '""' if "\n" in word.text else _SPELLINGS.get(word.text, word.text)
            yield word._replace(text=text)


def _total(buffers: Sequence[Buffer]) -> int:
    return sum(each.size for each in buffers)


class _Ledger:
    """What is reserved now in each memory."""

    def __init__(
        self, architecture: Architecture, kernels: set[str], places: Sequence[str]
    ) -> None:
        self.overflows: dict[tuple[str, str], Overflow] = {}
        self._kernels, self._kernel = kernels, ""
        self._capacities = architecture.memories
        self._memories = _WITH_SPLIT_CORES if architecture.split_cores else _WITH_ONE_CORE
        self._places = places
        self._reserved: dict[tuple[object, str], tuple[Buffer, ...]] = {}

    def save(self) -> Any:
        return dict(self._reserved)

    def restore(self, *states: Any) -> None:
        keys = dict.fromkeys(key for state in states for key in state)
        self._reserved = {key: min((s.get(key, ()) for s in states), key=_total) for key in keys}

    def entered(self, function: str) -> None:
        if function in self._kernels:
            self._kernel, self._reserved = function, {}

    def made(self, instance: Instance, arguments: Sequence[Any], node: Node) -> None:
        if instance.type.name == "TPipe":
            self._release()
        elif instance.type.name == "LocalTensor" and len(arguments) == 3:
            position, address, count = arguments
            size = _product(count, _size_of(instance.type.arguments))
            if size is not None and isinstance(address, int):
                self._check(self._memory([position]), (self._buffer(address + size, node),))

    def called(self, on: Instance, method: Named, arguments: Sequence[Any], node: Node) -> None:
        match on.type.name, method.name, arguments:
            case "TPipe", "Reset" | "Destroy", _:
                self._release()
            case "TPipe", "InitBuffer", [Instance() as queue, count, size]:
                self._reserve(None, queue.type, _product(count, _rounded(size)), node)
            case "TPipe", "InitBuffer" | "InitBufPool", [Instance() as buffer, size]:
                self._reserve(None, buffer.type, _rounded(size), node)
            case "LocalMemAllocator", "Alloc", _:
                given = [*method.arguments, *arguments]
                size = _product(given[-1], _size_of(given[-2:])) if given else None
                self._reserve(on, on.type, _rounded(size), node)

    def _release(self) -> None:
        self._reserved = {key: each for key, each in self._reserved.items() if key[0] is not None}

    def _memory(self, positions: Sequence[Any]) -> str | None:
        """Of a queue between two positions, the buffer is in the later, unless that is GM."""
        names = [each.name for each in positions if isinstance(each, Named)]
        found = [self._memories.get(each, each) for each in names]
        return next((each for each in reversed(found) if each in self._capacities), None)

    def _reserve(self, owner: object, type_: Named, size: int | None, node: Node) -> None:
        default = {"TSCM": "L1"}.get(type_.name, None if type_.arguments else "UB")
        if size is not None and (memory := default or self._memory(type_.arguments[:2])):
            buffers = (*self._reserved.get((owner, memory), ()), self._buffer(size, node))
            self._reserved[owner, memory] = buffers
            self._check(memory, buffers)

    def _buffer(self, size: int, node: Node) -> Buffer:
        return Buffer(self._places[node.start_point[0]], size)

    def _check(self, memory: str | None, buffers: Sequence[Buffer]) -> None:
        if memory and _total(buffers) > self._capacities[memory]:
            overflow = Overflow(self._kernel, memory, buffers)
            self.overflows.setdefault((self._kernel, memory), overflow)


def _rounded(size: Any) -> int | None:
    return size + -size % _BLOCK_BYTES if isinstance(size, int) else None


def _product(left: Any, right: Any) -> int | None:
    return left * right if isinstance(left, int) and isinstance(right, int) else None


def _size_of(types: Sequence[Any]) -> int | None:
    return types[0].size if types and isinstance(types[0], Named) else None
