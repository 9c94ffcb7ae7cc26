"""C++ that the kernel's author wrote out."""

from xdsl.dialects.builtin import StringAttr, UnitAttr
from xdsl.irdl import attr_def, irdl_op_definition, opt_attr_def, var_operand_def

from asc_ir.ops.base import AscOp, require


@irdl_op_definition
class VerbatimOp(AscOp):
    """In `text`, `$0` stands for the first operand. `outside` puts it before the function."""

    name = "ascendc.verbatim"

    arguments = var_operand_def()
    text = attr_def(StringAttr)
    outside = opt_attr_def(UnitAttr)

    def verify_(self) -> None:
        require(not (self.outside and self.operands), "text outside a function takes no operand")
