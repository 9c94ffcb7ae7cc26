"""Leaves a kernel with only the tiles that it needs, and with one way of choosing among them."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.editing import flat_kernels
from asc_ir.emitter import Emitter
from asc_ir.ops import control, memory
from asc_ir.ops.tile import is_tile
from asc_ir.tiles.pruning import prune
from asc_ir.traversal import walk


@dataclass(frozen=True)
class SimplifyTiles(ModulePass):
    """Erases unused tiles, and passes those that an `if` yields through variables."""

    name = "simplify-tiles"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            for each in walk(kernel):
                if isinstance(each, control.IfOp) and any(map(is_tile, each.results)):
                    _yield_through_variables(each)
            prune(kernel)


def _yield_through_variables(choice: control.IfOp) -> None:
    before, variables = Emitter(choice), list[SSAValue]()
    for result in choice.results:
        variables.append(before.make(memory.VariableOp, [], types.VariableType(result.type)))
        variables[-1].name_hint = result.name_hint
    for region in choice.regions:
        end = region.block.last_op
        assert end is not None
        for variable, value in zip(variables, end.operands, strict=True):
            Emitter(end).add(memory.StoreOp.create(operands=[variable, value]))
        Rewriter.erase_op(end)
    regions = [choice.detach_region(each) for each in tuple(choice.regions)]
    before.add(control.IfOp.create(operands=[choice.condition], regions=regions))
    for variable, result in zip(variables, choice.results, strict=True):
        result.replace_all_uses_with(before.make(memory.LoadOp, [variable], result.type))
    Rewriter.erase_op(choice)
