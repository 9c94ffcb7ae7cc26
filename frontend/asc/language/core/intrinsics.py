"""Small functions of the language that are no API of Ascend C."""

from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import PlainValue
from asc.language.semantics import ACTIVE, semantics

__all__ = ["ceildiv", "number", "static_assert"]


def ceildiv(x: int, y: int) -> int:
    """`x / y`, rounded up. It works on the host too."""
    operands: tuple[Any, Any] = x, y
    if any(isinstance(each, PlainValue) for each in operands):
        quotient: int = semantics("asc.ceildiv").binary("ceildiv", x, y)
        return quotient
    return -(-x // y)


def number(value: float, dtype: DataType) -> Any:
    """A run-time scalar of the given dtype."""
    return semantics("asc.number").cast(value, dtype)


def static_assert(test: bool, message: str | None = None) -> None:
    """Refuses the kernel unless a condition on constants holds."""
    if not test:
        failure = "static assertion failed" + (f": {message}" if message else ".")
        raise Refusal(failure) if ACTIVE.get() else AssertionError(failure)
