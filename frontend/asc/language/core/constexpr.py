"""The annotation of a parameter that is known at compile time."""

from typing import TYPE_CHECKING, Annotated, Generic, TypeAlias, TypeVar

_T = TypeVar("_T")


class Constant(Generic[_T]):
    """`ConstExpr[int]` marks a parameter as a constant, and `ConstExpr(3)` one argument.

    The function is compiled once for each value.
    """

    __slots__ = ("value",)

    def __init__(self, value: _T) -> None:
        self.value: _T = self.unwrap(value)

    @staticmethod
    def unwrap(obj: _T) -> _T:
        """The value of a `ConstExpr`, or anything else as it is."""
        return obj.value if isinstance(obj, Constant) else obj

    def __repr__(self) -> str:
        return f"ConstExpr({self.value!r})"

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, format_spec: str) -> str:
        return format(self.value, format_spec)


if TYPE_CHECKING:
    # To a type checker, a parameter of type ConstExpr[int] is the int that it is in the kernel.
    ConstExpr: TypeAlias = Annotated[_T, Constant]
else:
    ConstExpr = Constant
