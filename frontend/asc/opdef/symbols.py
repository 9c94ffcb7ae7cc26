"""The numbers and lists that a host function computes with, which are known only at the call."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, Literal, NoReturn

from asc.opdef.tracing import Trace, TraceError, refusal
from asc_codegen.ascendc.literals import string_literal

Kind = Literal["bool", "int", "float"]
CPP_TYPES = {"bool": "bool", "int": "int64_t", "float": "double"}
MAX_ITEMS = 8
"""Of a list that is looped over, since each length is a way of its own."""
_CHECKED = {"+": "add", "-": "sub", "*": "mul"}


def kind_of(value: Any) -> Kind:
    if isinstance(value, Number):
        return value.kind
    if isinstance(value, bool | int | float):
        return "bool" if isinstance(value, bool) else "int" if isinstance(value, int) else "float"
    raise TraceError(f"a {type(value).__name__} is no number. Give an int, a float or a bool.")


def code_of(value: Any) -> str:
    if isinstance(value, Number):
        return value.code
    kind = kind_of(value)
    if kind == "int" and not -(2**63) < value < 2**63:
        raise TraceError(f"{value} does not fit 64 bits.")
    if kind == "float" and not math.isfinite(value):
        return f"double({'NAN' if math.isnan(value) else '-' * (value < 0) + 'INFINITY'})"
    return f"{CPP_TYPES[kind]}({str(value).lower()})"


def _operators(symbol: str) -> tuple[Any, Any]:
    def forward(self: Number, other: Any) -> Any:
        is_number = isinstance(other, Number | int | float)
        return _compute(self.trace, symbol, self, other) if is_number else NotImplemented

    def reflected(self: Number, other: Any) -> Any:
        is_number = isinstance(other, int | float)
        return _compute(self.trace, symbol, other, self) if is_number else NotImplemented

    return forward, reflected


class Number:
    """Computes as Python does, in 64 bits. A call for which that fails is refused."""

    def __init__(self, trace: Trace, kind: Kind, expression: str) -> None:
        self.trace, self.kind = trace, kind
        self.code = expression if expression.isalnum() else trace.let(CPP_TYPES[kind], expression)

    __add__, __radd__ = _operators("+")
    __sub__, __rsub__ = _operators("-")
    __mul__, __rmul__ = _operators("*")
    __truediv__, __rtruediv__ = _operators("/")
    __floordiv__, __rfloordiv__ = _operators("//")
    __mod__, __rmod__ = _operators("%")
    __pow__, __rpow__ = _operators("**")
    __and__, __rand__ = _operators("&")
    __or__, __ror__ = _operators("|")
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (
        _operators(each)[0] for each in ("==", "!=", "<", "<=", ">", ">=")
    )

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __floor__(self) -> Number:
        return self._rounded("floor")

    def __ceil__(self) -> Number:
        return self._rounded("ceil")

    def ceildiv(self, divisor: Any) -> Any:
        return -(-self // divisor)

    def __bool__(self) -> bool:
        return self.trace.decide(self.code)

    def __format__(self, _: str) -> str:
        return "?"

    def __repr__(self) -> str:
        return "?"

    def _refuse(self) -> NoReturn:
        raise TraceError(
            "Python wants this number now, and it is known only when the operator is called. Use"
            " operators, conditions, min, max, math.floor and math.ceil on it."
        )

    __index__ = __int__ = __float__ = __hash__ = _refuse

    def _rounded(self, function: str) -> Number:
        if self.kind != "float":
            return self
        self.trace.require(f"std::fabs({self.code}) < 9e18", "a float is too large for an integer.")
        return Number(self.trace, "int", f"std::{function}({self.code})")


def _compute(trace: Trace, symbol: str, left: Any, right: Any) -> Any:
    a, b, kinds = code_of(left), code_of(right), {kind_of(left), kind_of(right)}
    if symbol in ("==", "!=", "<", "<=", ">", ">="):
        return Number(trace, "bool", f"{a} {symbol} {b}")
    if symbol in ("/", "//", "%") and (isinstance(right, Number) or right == 0):
        trace.require(f"{b} != 0", "a host function of the operator divides by zero.")
    if symbol == "**" and type(right) is int and 0 <= right < 64:
        return math.prod([left] * right)
    if symbol == "/" or (symbol == "**" and "float" in kinds):
        return Number(
            trace, "float", f"double({a}) / {b}" if symbol == "/" else f"std::pow({a}, {b})"
        )
    if symbol in _CHECKED and "float" in kinds:
        return Number(trace, "float", f"{a} {symbol} {b}")
    if "float" in kinds or symbol == "**":
        raise TraceError(f"`{symbol}` is not computed for these numbers. Use / or math.floor.")
    if symbol in _CHECKED:
        call = f"__builtin_{_CHECKED[symbol]}_overflow(+{a}, +{b}"
        otherwise = refusal("a host function of the operator overflows 64 bits.")
        name = trace.define(call, lambda name: f"int64_t {name}; if ({call}, &{name})) {otherwise}")
        return Number(trace, "int", name)
    if symbol in ("&", "|"):
        return Number(trace, "bool" if kinds == {"bool"} else "int", f"{a} {symbol} {b}")
    return Number(trace, "int", f"{'FloorDivide' if symbol == '//' else 'Modulo'}({a}, {b})")


class Text:
    """A string attribute. It can be compared with a `str`."""

    def __init__(self, trace: Trace, pointer: str) -> None:
        self._trace, self._pointer = trace, pointer

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return NotImplemented
        return self._trace.decide(f"std::strcmp({self._pointer}, {string_literal(other)}) == 0")

    def __hash__(self) -> NoReturn:
        raise TraceError(
            "this string is known only when the operator is called. Compare it with ==."
        )


class Items:
    """A shape, a list attribute or a list of tensors. `length` is cheaper than `len`."""

    def __init__(
        self, trace: Trace, name: str, length: str, item: Callable[[str], Any], whole: str = ""
    ) -> None:
        self.length = Number(trace, "int", length)
        self.whole = whole
        """The `gert::Shape` that it is, if it is one."""
        self._trace, self._name, self.item = trace, name, item

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        at = Number(self._trace, "int", f"FromEnd({code_of(index)}, {self.length.code})")
        cause = f"{self._name} has no item {index if isinstance(index, int) else 'at that index'}."
        self._trace.require(f"0 <= {at.code} && {at.code} < {self.length.code}", cause)
        return self.item(at.code)

    def __len__(self) -> int:
        cause = f"{self._name} has more than {MAX_ITEMS} items."
        self._trace.require(f"{self.length.code} <= {MAX_ITEMS}", cause)
        return next((each for each in range(MAX_ITEMS) if self.length == each), MAX_ITEMS)

    def __iter__(self) -> Iterator[Any]:
        return (self.item(str(each)) for each in range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Items | tuple | list):
            return NotImplemented
        if not isinstance(other, Items):
            pairs = ((self.item(str(at)), each) for at, each in enumerate(other))
            return bool(self.length == len(other)) and all(mine == its for mine, its in pairs)
        if self.whole and other.whole:
            return self._trace.decide(f"{self.whole} == {other.whole}")
        if self.length != other.length:
            return False
        return all(self.item(str(at)) == other.item(str(at)) for at in range(len(self)))

    __hash__ = None  # type: ignore[assignment]
