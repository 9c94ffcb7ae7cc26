"""Uses C++'s own `/` and `%` where they give what Python's `//` and `%` give."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.ops.scalar import BinaryOp, scalar_op
from asc_ir.signs import maybe_negative
from asc_ir.traversal import walk

_PLAIN = {"floor_div": "div", "floor_mod": "mod"}


@dataclass(frozen=True)
class SimplifyDivision(ModulePass):
    """Uses plain division where neither operand can be negative."""

    name = "simplify-division"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        divisions = [
            each
            for each in walk(op)
            if isinstance(each, BinaryOp) and each.OPERATOR in _PLAIN
            if types.is_integer(each.result.type)
        ]
        negative = maybe_negative(op) if divisions else set()
        # Chosen before any is replaced, since the new results are not in the set.
        for division in [each for each in divisions if negative.isdisjoint(each.operands)]:
            replacement = scalar_op(_PLAIN[division.OPERATOR]).create(
                operands=division.operands,
                result_types=division.result_types,
                location=division.location,
            )
            Rewriter.replace_op(division, replacement)
