"""The `ascendc` dialect, and a context that defines the catalog's part of it on demand."""

from collections.abc import Sequence

from xdsl.context import Context
from xdsl.dialects.builtin import Builtin
from xdsl.dialects.func import Func
from xdsl.ir import Dialect, Operation, TypeAttribute

from asc_ir import types
from asc_ir.ops import control, memory, pointers, scalar, sync, tile, vector_functions, verbatim
from asc_ir.ops.api import api_op

AscendC = Dialect(
    "ascendc",
    [
        each
        for module in (control, memory, pointers, scalar, sync, tile, vector_functions, verbatim)
        for each in vars(module).values()
        if isinstance(each, type) and getattr(each, "name", "").startswith("ascendc.")
        if issubclass(each, Operation)
    ],
    [
        types.AddressType,
        types.ArrayType,
        types.LocalAddressType,
        types.OpaqueType,
        types.RecordType,
        types.StringType,
        types.TileType,
        types.VariableType,
    ],
)


class AscContext(Context):
    """Knows `builtin`, `func` and `ascendc`."""

    def __init__(self) -> None:
        super().__init__()
        for dialect in (Builtin, Func, AscendC):
            self.load_dialect(dialect)

    def get_optional_op(
        self, name: str, *, dialect_stack: Sequence[str] = ()
    ) -> type[Operation] | None:
        known = super().get_optional_op(name, dialect_stack=dialect_stack)
        if known or not name.startswith("ascendc."):
            return known
        try:
            if name.startswith("ascendc.scalar."):
                return scalar.scalar_op(name.removeprefix("ascendc.scalar."))
            return api_op(name.removeprefix("ascendc."))
        except KeyError:
            return None

    def get_optional_type(self, name: str) -> type[TypeAttribute] | None:
        known = super().get_optional_type(name)
        if known or not name.startswith("ascendc."):
            return known
        return types.object_type_class(name.removeprefix("ascendc."))
