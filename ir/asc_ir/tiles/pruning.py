"""Erases the ops whose results nothing needs."""

from xdsl.ir import Operation
from xdsl.rewriter import Rewriter

from asc_ir.ops import control, memory
from asc_ir.ops.sync import TogetherOp
from asc_ir.ops.tile import is_tile
from asc_ir.traversal import walk


def prune(root: Operation) -> None:
    """Of variables, only those of tiles go."""
    needed = _needed(root)
    for op in walk(root, reverse=True, inner_first=True):
        if op not in needed and op is not root:
            Rewriter.erase_op(op, safe_erase=False)


def _is_effect(op: Operation) -> bool:
    if isinstance(op, memory.StoreOp | memory.VariableOp):
        return not is_tile(op.variable)
    if isinstance(op, control.IfOp | control.ForOp | TogetherOp | control.YieldOp):
        return False
    return getattr(op, "EFFECT", "writes") == "writes"


def _needed(root: Operation) -> set[Operation]:
    needed: set[Operation] = set()
    pending = [op for op in walk(root) if _is_effect(op)]
    while pending:
        if (op := pending.pop()) in needed:
            continue
        needed.add(op)
        pending += (each.owner for each in op.operands if isinstance(each.owner, Operation))
        if op is not root and (parent := op.parent_op()):
            pending.append(parent)
        if isinstance(op, memory.VariableOp):
            users = (use.operation for use in op.variable.uses)
            pending += (each for each in users if isinstance(each, memory.StoreOp))
        ends = (region.block.last_op for region in op.regions)
        pending += (each for each in ends if isinstance(each, control.YieldOp))
    return needed
