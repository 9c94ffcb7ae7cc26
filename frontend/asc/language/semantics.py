"""The link from the language's objects to the compiler that is lowering a kernel.

The objects are imported when a kernel is defined, and the compiler only when one is compiled.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Protocol

from asc.errors import OutsideKernelError

if TYPE_CHECKING:
    from asc.language.api import Api, Parameter
    from asc.language.bases import Instance
    from asc.language.core.array import Array
    from asc.language.core.dtype import DataType
    from asc.language.core.ir_value import GlobalAddress, PlainValue
    from asc_catalog.chips import Soc


class Semantics(Protocol):
    """What each operation on a run-time value adds to the kernel."""

    @property
    def soc(self) -> Soc: ...
    def binary(self, operator: str, lhs: object, rhs: object) -> Any: ...
    def compare(self, operator: str, lhs: object, rhs: object) -> Any: ...
    def unary(self, operator: str, operand: PlainValue) -> Any: ...
    def cast(self, value: object, dtype: DataType) -> PlainValue: ...
    def offset(self, address: GlobalAddress, elements: object) -> GlobalAddress: ...
    def reinterpret(self, address: GlobalAddress, dtype: DataType) -> GlobalAddress: ...
    def call(
        self, api: Api, owner: Instance | None, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any: ...
    def construct(
        self, api: Api, instance: Instance, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> None: ...
    def get_field(self, owner: Instance, field: Parameter) -> Any: ...
    def set_field(self, owner: Instance, field: Parameter, value: object) -> None: ...
    def make_array(self, dtype: DataType, length: int, values: Sequence[object]) -> Array: ...
    def make_buffer(self, dtype: DataType, shape: object) -> Any: ...
    def tile_op(
        self, name: str, operands: Sequence[Any], result: Any, attributes: Mapping[str, Any]
    ) -> Any: ...
    def verbatim(self, text: str, args: Sequence[object], outside: bool) -> None: ...
    def get_element(self, array: Array, index: object) -> PlainValue: ...
    def set_element(self, array: Array, index: object, value: object) -> None: ...


ACTIVE: ContextVar[Semantics | None] = ContextVar("asc_semantics", default=None)


def semantics(what: str) -> Semantics:
    """The compiler that is at work. `what` is the thing that needs it."""
    active = ACTIVE.get()
    if active is None:
        raise OutsideKernelError(
            f"{what} works only inside a kernel. Use it in an @asc.jit function, and launch that"
            " with kernel[blocks](...)."
        )
    return active
