"""Arrays in a core's own memories, and the elements that addresses point at."""

from typing import ClassVar

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import SSAValue
from xdsl.irdl import attr_def, irdl_op_definition, operand_def, result_def

from asc_ir import types
from asc_ir.ops.base import AscOp, require
from asc_ir.tables import Effect


@irdl_op_definition
class LocalArrayOp(AscOp):
    """Declares an array, which the device compiler finds room for, and gives its address."""

    name = "ascendc.local_array"

    length = attr_def(IntegerAttr)
    result = result_def(types.LocalAddressType)

    def verify_(self) -> None:
        require(self.length.value.data > 0, "the length must be 1 or more")


@irdl_op_definition
class AddressOfOp(AscOp):
    """The address of a local tensor's first element."""

    name = "ascendc.address_of"
    EFFECT: ClassVar[Effect] = "reads"

    tensor = operand_def(types.ObjectType)
    result = result_def(types.LocalAddressType)

    def verify_(self) -> None:
        type_ = self.tensor.type
        require(
            isinstance(type_, types.ObjectType) and type_.is_a("LocalTensor"), "expected a tensor"
        )


def _verify_access(address: SSAValue, index: SSAValue, element: SSAValue) -> None:
    assert isinstance(address.type, types.AnyAddressType)
    require(types.is_integer(index.type), "the index must be an integer")
    require(element.type == address.type.element, "expected the address's element type")


@irdl_op_definition
class ReadOp(AscOp):
    name = "ascendc.read"
    EFFECT: ClassVar[Effect] = "reads"

    address = operand_def(types.AnyAddressType)
    index = operand_def()
    result = result_def()

    def verify_(self) -> None:
        _verify_access(self.address, self.index, self.result)


@irdl_op_definition
class WriteOp(AscOp):
    name = "ascendc.write"

    address = operand_def(types.AnyAddressType)
    index = operand_def()
    value = operand_def()

    def verify_(self) -> None:
        _verify_access(self.address, self.index, self.value)


@irdl_op_definition
class ViewOp(AscOp):
    """The very object that its operand is, taken as one of another type."""

    name = "ascendc.view"
    EFFECT: ClassVar[Effect] = "none"

    source = operand_def(types.ObjectType)
    result = result_def(types.ObjectType)
