"""Structured control flow with early exits, as Python and C++ both have it."""

from collections.abc import Iterator

from xdsl.dialects.builtin import StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation
from xdsl.irdl import (
    attr_def,
    irdl_op_definition,
    operand_def,
    region_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.traits import HasParent, IsTerminator, NoTerminator

from asc_ir import types
from asc_ir.ops.base import AscOp, require

KERNEL = "ascendc.kernel"
"""The attribute of a function that the host launches."""
KERNEL_TYPE = "ascendc.kernel_type"
"""The cores that a kernel starts, such as `MIX_AIC_1_2`. Without it, one vector core to a block."""
CUBE_ONLY = "ascendc.cube_only"
"""Marks a kernel whose cube cores call Matmul themselves, whatever its type."""
SCRATCH = "ascendc.scratch"
"""The bytes for each block behind a kernel's last parameter, which the launch supplies."""
MUTABLE = "ascendc.mutable"
"""The attribute of an argument whose handle the function changes for its caller."""


def _ancestors(op: Operation) -> Iterator[Operation]:
    while parent := op.parent_op():
        yield (op := parent)


@irdl_op_definition
class YieldOp(AscOp):
    """Gives the results of an `if`, or the condition of a `while`."""

    name = "ascendc.yield"

    values = var_operand_def()
    traits = traits_def(IsTerminator())

    def verify_(self) -> None:
        parent = self.parent_op()
        in_test = isinstance(parent, WhileOp) and self.parent is parent.test.block
        require(in_test or isinstance(parent, IfOp), "yield ends an if or the test of a while")


@irdl_op_definition
class IfOp(AscOp):
    """Runs one of two regions. With results it is a conditional expression."""

    name = "ascendc.if"

    condition = operand_def(types.BOOL)
    then = region_def("single_block")
    otherwise = region_def("single_block")
    outputs = var_result_def()
    traits = traits_def(NoTerminator())

    def verify_(self) -> None:
        for region in self.regions:
            last = region.block.last_op
            given = tuple(last.operand_types) if isinstance(last, YieldOp) else ()
            require(given == tuple(self.result_types), "each region must yield the results' types")


@irdl_op_definition
class ForOp(AscOp):
    """`for index in range(start, stop, step)`. The index is the body's argument."""

    name = "ascendc.for"

    start = operand_def()
    stop = operand_def()
    step = operand_def()
    body = region_def("single_block")
    traits = traits_def(NoTerminator())

    def verify_(self) -> None:
        index = self.start.type
        require(types.is_integer(index), "the bounds must be integers")
        same = set(self.operand_types) == {index} and self.body.block.arg_types == (index,)
        require(same, "the bounds, the step and the body's one argument must have one type")


@irdl_op_definition
class WhileOp(AscOp):
    name = "ascendc.while"

    test = region_def("single_block")
    body = region_def("single_block")
    traits = traits_def(NoTerminator())

    def verify_(self) -> None:
        last = self.test.block.last_op
        yields = isinstance(last, YieldOp) and tuple(last.operand_types) == (types.BOOL,)
        require(yields, "the test must yield one i1")


LoopOp = ForOp | WhileOp


class LoopNests:
    """Finds the loops around ops, and climbs from each block once. Blocks must stay in place."""

    def __init__(self) -> None:
        self._of_block: dict[Block | None, tuple[Operation, ...]] = {}

    def around(self, op: Operation) -> tuple[Operation, ...]:
        """The innermost first."""
        if op.parent not in self._of_block:
            parent = op.parent_op()
            outer = self.around(parent) if parent else ()
            self._of_block[op.parent] = (parent, *outer) if isinstance(parent, LoopOp) else outer
        return self._of_block[op.parent]


class _LoopJump(AscOp):
    traits = traits_def(IsTerminator())

    def verify_(self) -> None:
        require(LoopNests().around(self), "not in a loop")


@irdl_op_definition
class BreakOp(_LoopJump):
    name = "ascendc.break"


@irdl_op_definition
class ContinueOp(_LoopJump):
    name = "ascendc.continue"


@irdl_op_definition
class ScopeOp(AscOp):
    """A region that `exit` can leave from any depth."""

    name = "ascendc.scope"

    label = attr_def(StringAttr)
    body = region_def("single_block")
    traits = traits_def(NoTerminator())


@irdl_op_definition
class ExitOp(AscOp):
    """Goes on after the innermost scope that has this label."""

    name = "ascendc.exit"

    label = attr_def(StringAttr)
    traits = traits_def(IsTerminator())

    @property
    def scope(self) -> ScopeOp | None:
        scopes = (op for op in _ancestors(self) if isinstance(op, ScopeOp))
        return next((scope for scope in scopes if scope.label == self.label), None)

    def verify_(self) -> None:
        require(self.scope is not None, f"not in a scope with the label {self.label}")


@irdl_op_definition
class ReturnOp(AscOp):
    """Returns from any depth, where `func.return` can only end a function."""

    name = "ascendc.return"

    values = var_operand_def()
    traits = traits_def(IsTerminator())

    def verify_(self) -> None:
        function = next((op for op in _ancestors(self) if isinstance(op, FuncOp)), None)
        fits = function and tuple(function.function_type.outputs) == tuple(self.operand_types)
        require(fits, "the values must have the types that the function returns")


@irdl_op_definition
class EndOp(AscOp):
    """The end of a function that has nothing to return there, or that never gets there."""

    name = "ascendc.end"

    traits = traits_def(IsTerminator(), HasParent(FuncOp))
