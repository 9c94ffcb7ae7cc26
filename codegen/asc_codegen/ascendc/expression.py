"""A C++ expression, with what is needed to place it: its precedence, and what it touches."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from xdsl.ir import SSAValue


class Precedence(IntEnum):
    """C++'s, from the loosest."""

    CONDITIONAL = 0
    LOGICAL_OR = 1
    LOGICAL_AND = 2
    COMPARISON = 3
    BITWISE = 4
    """Shifts and bit operators. They are always bracketed, as readers expect."""
    ADDITIVE = 5
    MULTIPLICATIVE = 6
    UNARY = 7
    POSTFIX = 8


class Touch(IntEnum):
    """What evaluating an expression does to the machine's state."""

    NOTHING = 0
    READS = 1
    WRITES = 2


TOUCHES = {"none": Touch.NOTHING, "reads": Touch.READS, "writes": Touch.WRITES}


class Expression(NamedTuple):
    text: str
    precedence: Precedence = Precedence.POSTFIX
    touch: Touch = Touch.NOTHING
    variables: frozenset[SSAValue] = frozenset()
    """The variables that it reads."""
    is_variable: bool = False
    unconverted: Expression | None = None
    """The same value without its cast, for where C++ converts by itself."""
    widened: bool = False
    """Whether `unconverted` is also right beside an operand of the full type."""
    arguments: str | None = None
    """For a constructor call, what follows the name in a declaration."""

    @property
    def loose(self) -> Expression:
        return self.unconverted or self

    def at(self, precedence: int) -> str:
        """The text, bracketed if it binds less tightly than that."""
        return self.text if self.precedence >= precedence else f"({self.text})"


def compose(
    text: str,
    parts: Iterable[Expression],
    precedence: Precedence = Precedence.POSTFIX,
    touch: Touch = Touch.NOTHING,
) -> Expression:
    """An expression that touches all that its parts do."""
    variables: frozenset[SSAValue] = frozenset()
    for part in parts:
        if part.touch > touch:
            touch = part.touch
        if part.variables:
            variables |= part.variables
    return Expression(text, precedence, touch, variables)


def call(callee: str, *arguments: Expression) -> Expression:
    return compose(f"{callee}({', '.join(each.text for each in arguments)})", arguments)


def infix(lhs: Expression, symbol: str, rhs: Expression, precedence: Precedence) -> Expression:
    """A left-associative operator, with the brackets that C++ needs or that compilers ask for."""
    left, right = precedence, precedence + 1
    if precedence is Precedence.BITWISE:
        left = right = Precedence.UNARY
    elif precedence is Precedence.COMPARISON:
        left = right = Precedence.ADDITIVE
    elif precedence <= Precedence.LOGICAL_AND:
        left, right = (
            precedence if each.precedence is precedence else Precedence.COMPARISON
            for each in (lhs, rhs)
        )
    return compose(f"{lhs.at(left)} {symbol} {rhs.at(right)}", (lhs, rhs), precedence)


def prefix(symbol: str, operand: Expression) -> Expression:
    return compose(f"{symbol}{operand.at(Precedence.POSTFIX)}", (operand,), Precedence.UNARY)
