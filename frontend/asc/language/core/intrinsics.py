"""Small functions of the language that are no API of Ascend C."""

from collections.abc import Sequence
from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import PlainValue
from asc.language.semantics import ACTIVE, semantics

__all__ = ["ceildiv", "inline", "number", "static_assert"]


def ceildiv(x: int, y: int) -> int:
    """`x / y`, rounded up. It works on the host too."""
    operands: tuple[Any, Any] = x, y
    if any(isinstance(each, PlainValue) for each in operands):
        quotient: int = semantics("asc.ceildiv").binary("ceildiv", x, y)
        return quotient
    return -(-x // y)


def inline(code: str, args: Sequence[Any] | None = None, before_function: bool = False) -> None:
    """Puts C++ into the kernel as it is, but that `$0` stands for the first of `args`, and so on.

    With `before_function` it goes in front of the function, and can have no arguments.
    """
    semantics("asc.inline").verbatim(code, args or (), before_function)


def number(value: float, dtype: DataType) -> Any:
    """A run-time scalar of the given dtype."""
    return semantics("asc.number").cast(value, dtype)


def static_assert(test: bool, message: str | None = None) -> None:
    """Refuses the kernel unless a condition on constants holds."""
    if not test:
        failure = "static assertion failed" + (f": {message}" if message else ".")
        raise Refusal(failure) if ACTIVE.get() else AssertionError(failure)
