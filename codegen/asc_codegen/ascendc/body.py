"""The text of one function, and the choice of which values get a variable of their own.

A value that has no name and one use is held back, and written where it is used. It gets a
variable after all if something that must come after it is about to be written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from typing import NamedTuple

from xdsl.ir import Attribute, Operation, SSAValue

from asc_codegen.ascendc.expression import Expression, Touch
from asc_codegen.ascendc.identifiers import Identifiers
from asc_codegen.ascendc.type_names import TypeNames
from asc_ir import types
from asc_ir.names import name_of
from asc_ir.ops.memory import LoadOp


class Line(NamedTuple):
    """A line of C++, and the location of the op that it came from."""

    depth: int
    text: str
    location: Attribute


class Body:
    def __init__(self, type_names: TypeNames, identifiers: Identifiers, keep_names: bool) -> None:
        self.type_names = type_names
        self.identifiers = identifiers
        self.lines: list[Line] = []
        self.lines_before: list[Line] = []
        """What the author has put in front of the function."""
        self._keep_names = keep_names
        self._settled: dict[SSAValue, Expression] = {}
        self._held: dict[SSAValue, Expression] = {}
        self._outer_held: list[dict[SSAValue, Expression]] = []
        self._uses_taken: dict[SSAValue, int] = {}

    def name_of(self, value: SSAValue) -> str | None:
        return name_of(value) if self._keep_names else None

    def write(self, text: str, op: Operation) -> None:
        self.lines.append(Line(0, text, op.location))

    def write_indented(self, lines: list[Line]) -> None:
        self.lines += (Line(line.depth + 1, line.text, line.location) for line in lines)

    @contextmanager
    def nested(self) -> Iterator[list[Line]]:
        """Collects the lines of an inner scope, without writing them."""
        outer, self.lines = self.lines, []
        self._outer_held.append(self._held)
        self._held = {}
        with self.identifiers.scope():
            yield self.lines
        self.lines, self._held = outer, self._outer_held.pop()

    def bind(self, value: SSAValue, expression: Expression) -> None:
        """Says that a value is this expression wherever it is used."""
        self._settled[value] = expression

    def new_variable(self, value: SSAValue) -> str:
        """Gives a value a C++ name, which the caller declares."""
        name = self.identifiers.new(self.name_of(value))
        self.bind(value, Expression(name, is_variable=True))
        return name

    def define(self, value: SSAValue, expression: Expression) -> None:
        """Handles an op's result: holds it back, declares it, or drops it."""
        op = value.owner
        assert isinstance(op, Operation)
        self.order_before(expression.touch)
        use = value.first_use
        if (value.name_hint and self._keep_names) or not types.is_copyable(value.type):
            self._declare(value, expression)
        elif use is None:
            if expression.touch is Touch.WRITES:
                self.write(f"{expression.text};", op)
        elif isinstance(op, LoadOp) or (value.has_one_use() and use.operation.parent is op.parent):
            self._held[value] = expression
        else:
            self._declare(value, expression)

    def take(self, value: SSAValue) -> Expression:
        """The expression for one use of a value."""
        taken = self._uses_taken[value] = self._uses_taken.get(value, 0) + 1
        if settled := self._settled.get(value):
            return settled
        held = next(each for each in (self._held, *reversed(self._outer_held)) if value in each)
        last = value.has_one_use() or taken == value.uses.get_length()
        return held.pop(value) if last else held[value]

    def is_used_up(self, value: SSAValue) -> bool:
        return self._uses_taken.get(value, 0) == value.uses.get_length()

    def make_variable(self, value: SSAValue) -> None:
        """Makes sure that `take` gives a name, which can be changed or read twice."""
        if (held := self._held.get(value)) and not held.is_variable:
            self._declare(value, self._held.pop(value))

    def settle(self, value: SSAValue) -> None:
        """Makes sure that `take` gives a name which no later store to a variable changes."""
        if value in self._held:
            self._declare(value, self._held.pop(value))

    def order_before(self, touch: Touch) -> None:
        """Writes out the held values that must be evaluated before something that does this."""
        if touch and self._held:
            self._write_out(lambda held: held.touch + touch > Touch.WRITES)

    def order_before_stores(self, variables: Set[SSAValue]) -> None:
        """Writes out the held values that read these variables."""
        if variables and self._held:
            self._write_out(lambda held: not held.variables.isdisjoint(variables))

    def note_reads(self, variable: SSAValue) -> None:
        """Takes every held value to read a variable whose name it may have in its text."""
        for value, held in self._held.items():
            self._held[value] = held._replace(variables=held.variables | {variable})

    def _write_out(self, must: Callable[[Expression], bool]) -> None:
        for value in [value for value, held in self._held.items() if must(held)]:
            self._declare(value, self._held.pop(value))

    def _declare(self, value: SSAValue, expression: Expression) -> None:
        declarator = self.type_names.declare(value.type, self.new_variable(value))
        initializer = expression.arguments
        if initializer is None:
            initializer = f" = {expression.loose.text}"
        assert isinstance(value.owner, Operation)
        self.write(f"{declarator}{initializer};", value.owner)
