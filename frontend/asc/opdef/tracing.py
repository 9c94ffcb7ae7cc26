"""Turns a Python function into C++, by running it once for each way that it can branch."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from asc_codegen.ascendc.literals import string_literal

MAX_DECISIONS = 64
MAX_PATHS = 2048
_R = TypeVar("_R")


class TraceError(Exception):
    """The function does what cannot be put off until the operator is called."""


class _Branch(NamedTuple):
    condition: str


class Trace:
    """One run: the statements so far, and the way that each branch was taken."""

    def __init__(self, decisions: Sequence[bool]) -> None:
        self.steps: list[str | _Branch] = []
        self.decisions = list(decisions)
        self._decided: dict[str, bool] = {}
        self._names: dict[str, str] = {}

    def let(self, type_: str, expression: str) -> str:
        """The name of a variable with this value. An expression is computed once."""
        return self.define(expression, lambda name: f"const {type_} {name} = {expression};")

    def define(self, key: str, statement: Callable[[str], str]) -> str:
        if key not in self._names:
            self._names[key] = f"v{len(self._names)}"
            self.steps.append(statement(self._names[key]))
        return self._names[key]

    def require(self, condition: str, otherwise: str) -> None:
        self.define(f"require {condition}", lambda _: f"if (!({condition})) {refusal(otherwise)}")

    def decide(self, condition: str) -> bool:
        if condition not in self._decided:
            if len(self._decided) == MAX_DECISIONS:
                raise TraceError(
                    f"it branches over {MAX_DECISIONS} times on the call's values, as a loop on"
                    " them does. Write a formula, or loop over constants."
                )
            self.decisions += [True] * (len(self._decided) == len(self.decisions))
            self._decided[condition] = self.decisions[len(self._decided)]
            self.steps.append(_Branch(condition))
        return self._decided[condition]


def refusal(cause: str) -> str:
    return f"return Refuse({string_literal(cause)});"


class Line(NamedTuple, Generic[_R]):
    """A statement, or else what the function has returned."""

    depth: int
    content: str | _R


def explore(function: Callable[[Trace], _R | str]) -> list[Line[_R]]:
    """`function` returns its result, or a last statement."""
    paths = 0

    def after(decisions: list[bool], depth: int) -> Iterator[Line[_R]]:
        nonlocal paths
        if (paths := paths + 1) > MAX_PATHS:
            raise TraceError(f"it can go over {MAX_PATHS} ways. Give it fewer conditions.")
        trace = Trace(decisions)
        result = function(trace)
        taken = 0
        for step in trace.steps:
            if taken >= len(decisions):
                is_branch = isinstance(step, _Branch)
                text = f"if ({step.condition}) {{" if isinstance(step, _Branch) else step
                yield Line(depth, text)
                depth += is_branch
            taken += isinstance(step, _Branch)
        yield Line(depth, result)
        # Each branch ends with a return, so what follows it is the other way.
        for count in reversed(range(len(decisions), taken)):
            depth -= 1
            yield Line(depth, "}")
            yield from after([*trace.decisions[:count], False], depth)

    return list(after([], 0))
