"""What the catalog's generated classes share, and the Python protocols that some of them follow."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Protocol, Self

from asc.errors import Refusal
from asc.language.core.array import Array, array
from asc.language.core.dtype import DataType, uint64
from asc.language.core.ir_value import Handle, PlainValue
from asc.language.semantics import semantics

if TYPE_CHECKING:
    from asc.language.api import Parameter


class Iteration(Protocol):
    """To a type checker, a bool that `with` takes as a loop, whose turns it counts."""

    def __bool__(self) -> bool: ...
    def __enter__(self) -> int: ...
    def __exit__(self, *error: object) -> None: ...


class Instance(Handle):
    """An object of a catalog class. `_arguments` are those of its C++ template."""

    __slots__ = ()
    _class_name: ClassVar[str]
    _template: ClassVar[tuple[str, ...]]
    _elements: ClassVar[Mapping[str, str]] = {}
    """The type variables that are the dtypes of the template's arguments."""
    _is_unnamed: ClassVar[bool] = False
    """Whether C++ calls its type `auto`, so that no function can have it as a parameter."""

    def _variables(self) -> dict[str, Any]:
        """What the names in its methods' types stand for."""
        given = dict(zip(self._template, self._arguments, strict=True))
        return given | {name: given[each].dtype.name for name, each in self._elements.items()}

    def _describe(self) -> str:
        shown = ", ".join(str(each) for each in self._arguments if isinstance(each, str | int))
        return f"a {self._class_name}" + (f"<{shown}>" if shown else "")


class Parameters(Instance):
    """A struct of the catalog, whose fields can be read and assigned."""

    __slots__ = ()
    _fields: ClassVar[Mapping[str, Parameter]]

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise AttributeError(f"{self._class_name} has no field '{name}'")
        return semantics(self._class_name).get_field(self, self._fields[name])

    def __setattr__(self, name: str, value: object) -> None:
        if name in self._fields:
            semantics(self._class_name).set_field(self, self._fields[name], value)
        else:
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return list(self._fields)


class Tensor(Instance):
    """A view of elements, whose one template argument is their type."""

    __slots__ = ()

    if TYPE_CHECKING:

        def _advance(self, offset: int) -> Any: ...
        def get_value(self, index: int, /) -> Any: ...

    @property
    def dtype(self) -> DataType:
        """The type of the elements."""
        if self._arguments[0] is None:
            raise Refusal("this GlobalTensor has no dtype yet. Call set_global_buffer first.")
        return DataType(self._arguments[0])

    def __getitem__(self, start: int | slice) -> Self:
        """The view that starts at an element. As in Ascend C, `t[n]` is `t[n:]`."""
        if isinstance(start, slice):
            if start.stop is not None or start.step is not None:
                raise Refusal(
                    "a slice of a tensor has only a start. Write tensor[start:], and give the"
                    " length to the call that uses it."
                )
            start = 0 if start.start is None else start.start
        if isinstance(start, int) and start < 0:
            raise Refusal("a tensor cannot be sliced from its end. Count from its start.")
        view: Self = self._advance(start)
        return view

    def __setitem__(self, index: object, value: object) -> None:
        raise Refusal(
            "a tensor takes only `dst[:] = a + b`, with one operator on two local tensors. For an"
            " element, write tensor.set_value(index, value)."
        )

    def __call__(self, index: int) -> Any:
        """An element, as in Ascend C."""
        return self.get_value(index)

    def _refuse_as_number(self, *_: object) -> NoReturn:
        raise Refusal("this is a tensor, and so is tensor[i]. For an element, call get_value(i).")

    __bool__ = _refuse_as_number

    if TYPE_CHECKING:  # The compiler takes these on local tensors, as in `dst[:] = a + b`.

        def _operator(self, other: Tensor, /) -> Self: ...

        __add__ = __sub__ = __mul__ = __truediv__ = __and__ = __or__ = _operator
        __lt__ = __le__ = __gt__ = __ge__ = _operator
    else:
        __lt__ = __le__ = __gt__ = __ge__ = _refuse_as_number

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PlainValue | int | float):
            self._refuse_as_number()
        return super().__eq__(other)

    __hash__ = Instance.__hash__

    def __iter__(self) -> Self:
        raise Refusal("a tensor cannot be iterated. Loop over a range, and call get_value(i).")


BaseTensor = Tensor
"""pyasc's name for it, which annotations use."""


class Register(Instance):
    """A vector register, whose first template argument is the type of its elements."""

    __slots__ = ()

    @property
    def dtype(self) -> DataType:
        """The type of the elements."""
        return DataType(self._arguments[0])

    def reinterpret_cast(self, dtype: DataType) -> Self:
        """The same register, as one of elements of another type. Nothing is copied."""
        view: Self = semantics(self._class_name).view(self, dtype)
        return view


class ListEntry(Instance):
    """The description of a tensor, which keeps its shape in an array of the kernel's."""

    __slots__ = ()
    _MAX_RANK = 8

    if TYPE_CHECKING:

        def _set_shape_addr(self, shape_ptr: Any) -> None: ...

    def set_shape_addr(self, shape_ptr: Array | int) -> None:
        """Gives it the array that `get_desc` writes the shape to. 0 stands for a new one."""
        is_null = isinstance(shape_ptr, int) and shape_ptr == 0
        room = array(uint64, self._MAX_RANK) if is_null else shape_ptr
        if not (isinstance(room, Array) and room.dtype is uint64 and len(room) >= self._MAX_RANK):
            raise Refusal(f"shape_ptr must be asc.array(asc.uint64, {self._MAX_RANK}), or 0.", 0)
        if _home(room) is not _home(self):
            raise Refusal(
                "the array could end before the TensorDesc does. Make both in the same block, and"
                " call set_shape_addr there."
            )
        self._set_shape_addr(room)


def _home(handle: Handle) -> object:
    """The block that an object is declared in."""
    maker = handle._ir.owner
    return maker if hasattr(maker, "ops") else maker.parent
