"""Removes the private functions that no public function reaches."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.passes import ModulePass

from asc_ir.ops.vector_functions import VfCallOp


@dataclass(frozen=True)
class RemoveUnusedFunctions(ModulePass):
    """Removes the private functions that no public function reaches."""

    name = "remove-unused-functions"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        functions = [each for each in op.ops if isinstance(each, FuncOp)]
        unused = {
            each.sym_name.data: each
            for each in functions
            if each.sym_visibility and each.sym_visibility.data == "private"
        }
        reached = [each for each in functions if each.sym_name.data not in unused]
        while reached and unused:
            calls = (each for each in reached.pop().walk() if isinstance(each, CallOp | VfCallOp))
            called = {each.callee.root_reference.data for each in calls}
            reached += [unused.pop(name) for name in called & unused.keys()]
        for function in unused.values():
            op.body.block.erase_op(function)
