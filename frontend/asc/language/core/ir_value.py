"""The values that exist only when a kernel runs: scalars, addresses and handles."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.semantics import ACTIVE, semantics

if TYPE_CHECKING:
    from xdsl.ir import SSAValue


class IRValue:
    """A run-time value. Its class and `_arguments` are its type."""

    __slots__ = ("_arguments", "_ir")
    _copyable: ClassVar[bool] = True

    _ir: SSAValue
    _arguments: tuple[Any, ...]

    @classmethod
    def _wrap(cls, ir: SSAValue, arguments: tuple[Any, ...]) -> Self:
        value = object.__new__(cls)
        value._adopt(ir, arguments)
        return value

    def _adopt(self, ir: SSAValue, arguments: tuple[Any, ...]) -> None:
        self._ir = ir
        self._arguments = arguments

    def _describe(self) -> str:
        """What a message calls it."""
        raise NotImplementedError

    def _refuse_constant(self, *_: object) -> NoReturn:
        raise Refusal(
            f"this needs a value that is known at compile time, but got {self._describe()}."
            " If it comes from a parameter, annotate that with asc.ConstExpr."
        )

    __bool__ = __format__ = __str__ = _refuse_constant

    def __repr__(self) -> str:
        return self._refuse_constant() if ACTIVE.get() else f"<{self._describe()}>"


class Typed(IRValue):
    """A value whose type has a dtype as its first argument."""

    __slots__ = ()

    @property
    def dtype(self) -> DataType:
        """The type of the number, or of the elements."""
        dtype: DataType = self._arguments[0]
        return dtype


def _binary(operator: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return (
        lambda self, other: semantics(operator).binary(operator, self, other),
        lambda self, other: semantics(operator).binary(operator, other, self),
    )


def _compare(operator: str) -> Callable[..., Any]:
    return lambda self, other: semantics(operator).compare(operator, self, other)


def _unary(operator: str) -> Callable[..., Any]:
    return lambda self: semantics(operator).unary(operator, self)


class PlainValue(Typed):
    """A number. Its operators mean what they mean on Python's own numbers."""

    __slots__ = ()

    def _describe(self) -> str:
        return f"a run-time {self.dtype}"

    __index__ = __float__ = __hash__ = IRValue._refuse_constant

    __add__, __radd__ = _binary("+")
    __sub__, __rsub__ = _binary("-")
    __mul__, __rmul__ = _binary("*")
    __truediv__, __rtruediv__ = _binary("/")
    __floordiv__, __rfloordiv__ = _binary("//")
    __mod__, __rmod__ = _binary("%")
    __pow__, __rpow__ = _binary("**")
    __lshift__, __rlshift__ = _binary("<<")
    __rshift__, __rrshift__ = _binary(">>")
    __and__, __rand__ = _binary("&")
    __or__, __ror__ = _binary("|")
    __xor__, __rxor__ = _binary("^")
    __divmod__, __rdivmod__ = _binary("divmod")
    __eq__, __ne__ = _compare("=="), _compare("!=")
    __lt__, __le__, __gt__, __ge__ = _compare("<"), _compare("<="), _compare(">"), _compare(">=")
    __neg__, __pos__, __invert__, __abs__ = _unary("-"), _unary("+"), _unary("~"), _unary("abs")
    __floor__, __ceil__, __trunc__ = _unary("floor"), _unary("ceil"), _unary("trunc")

    def ceildiv(self, other: int) -> Any:
        """The quotient, rounded up."""
        return semantics("ceildiv").binary("ceildiv", self, other)

    def cast(self, dtype: DataType) -> PlainValue:
        """Converts as C++ does: an integer keeps its low bits, and a float is cut toward zero."""
        return semantics("cast").cast(self, dtype)


class Address(Typed):
    """A typed pointer. `p + n` counts elements, and `p[i]` is one."""

    __slots__ = ()

    @property
    def memory(self) -> str:
        """What it points into, such as "GM" or "UB"."""
        return str(self._arguments[1]) if self._arguments[1:] else "GM"

    def __add__(self, offset: int) -> Self:
        return semantics("an address").offset(self, offset)

    __radd__ = __add__

    def __sub__(self, offset: int) -> Self:
        return self + -offset

    def reinterpret_cast(self, dtype: DataType) -> Self:
        """The same address, as one of elements of another type."""
        return semantics("an address").reinterpret(self, dtype)

    def __getitem__(self, index: int) -> Any:
        return semantics("an address").read(self, index)

    def __setitem__(self, index: int, value: float) -> None:
        semantics("an address").write(self, index, value)

    def __iter__(self) -> NoReturn:
        raise Refusal("an address has no length, so it cannot be iterated. Loop over a range.")


class GlobalAddress(Address):
    """An address in global memory: what a kernel gets for an array."""

    __slots__ = ()

    def _describe(self) -> str:
        return f"a GlobalAddress of {self.dtype}"


class LocalAddress(Address):
    """An address in one of a core's own memories, from `asc.address_of` or `asc.local_array`."""

    __slots__ = ()

    def _describe(self) -> str:
        return f"an address of {self.dtype} in {self.memory}"


class TileValue(Typed):
    """What the compiler knows of `asc.tile.Tile`. Its arguments are its dtype and its shape."""

    __slots__ = ()

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = self._arguments[1]
        return shape

    def _describe(self) -> str:
        return f"a tile of {self.dtype} with the shape {self.shape}"


class Handle(IRValue):
    """An object that every name for it shares: a tensor, a queue, a struct or an array."""

    __slots__ = ("_sharing",)

    _sharing: Any
    """What the compiler knows of the other names for it."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Handle) and other is not self:
            raise Refusal(f"{self._describe()} cannot be compared with {other._describe()}.")
        return other is self

    __hash__ = object.__hash__


RuntimeInt = PlainValue | int
RuntimeBool = PlainValue | bool
RuntimeFloat = PlainValue | float
RuntimeNumeric = PlainValue | int | float
