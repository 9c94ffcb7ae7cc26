"""The 950's vector functions, which run on the vector unit and are started by the scalar unit."""

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.irdl import attr_def, irdl_op_definition, var_operand_def
from xdsl.traits import SymbolTable

from asc_ir.ops.base import AscOp, require

FUNCTION_KIND = "ascendc.function_kind"
"""The attribute of a function that runs on the vector unit. It is one of `KINDS`."""
KINDS = ("simd_vf", "simd_callee", "simt_vf", "simt_callee")
MAX_THREADS = "ascendc.max_threads"
"""The most threads that a `simt_vf` is started with, if its author says so."""
THREAD_AXES = 3


def kind_of(function: FuncOp) -> str | None:
    kind = function.attributes.get(FUNCTION_KIND)
    return kind.data if isinstance(kind, StringAttr) else None


@irdl_op_definition
class VfCallOp(AscOp):
    """Starts a vector function. For a SIMT one, the threads along x, y and z come first."""

    name = "ascendc.vf_call"

    arguments = var_operand_def()
    callee = attr_def(SymbolRefAttr)

    def verify_(self) -> None:
        callee = SymbolTable.lookup_symbol(self, self.callee)
        kind = kind_of(callee) if isinstance(callee, FuncOp) else None
        require(kind in ("simd_vf", "simt_vf"), "the callee must be a vector function")
        assert isinstance(callee, FuncOp)
        given = self.operand_types[THREAD_AXES * (kind == "simt_vf") :]
        require(list(given) == list(callee.function_type.inputs), "expected the callee's arguments")
