"""What other passes tell `insert-sync`, which leaves none of these ops behind."""

from xdsl.dialects.builtin import StringAttr
from xdsl.irdl import (
    attr_def,
    irdl_op_definition,
    operand_def,
    region_def,
    traits_def,
    var_operand_def,
)
from xdsl.traits import NoTerminator

from asc_ir.ops.base import AscOp


@irdl_op_definition
class TogetherOp(AscOp):
    """Calls of one pipe that need no order among themselves."""

    name = "ascendc.together"

    body = region_def("single_block")
    traits = traits_def(NoTerminator())


class HandoverOp(AscOp):
    """One half of a flag that guards one slot of each of some double buffers."""

    flag = operand_def()
    buffers = var_operand_def()
    source = attr_def(StringAttr)
    target = attr_def(StringAttr)


@irdl_op_definition
class ReleaseOp(HandoverOp):
    """Sets the flag, once all that has been done with the buffers is over."""

    name = "ascendc.release"


@irdl_op_definition
class AcquireOp(HandoverOp):
    """Waits for the flag. Until the next release, only its slot is used."""

    name = "ascendc.acquire"
