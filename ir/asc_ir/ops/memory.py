"""Variables, arrays, the fields of structs, and addresses."""

from typing import ClassVar

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import SSAValue
from xdsl.irdl import (
    attr_def,
    irdl_op_definition,
    operand_def,
    opt_attr_def,
    opt_operand_def,
    result_def,
    var_operand_def,
)

from asc_ir import types
from asc_ir.ops.base import AscOp, require
from asc_ir.tables import Effect


@irdl_op_definition
class VariableOp(AscOp):
    """Declares a variable. With no initial value it holds zero, or an empty handle."""

    name = "ascendc.variable"

    initial = opt_operand_def()
    variable = result_def(types.VariableType)

    def verify_(self) -> None:
        element = self.variable.type.element
        require(types.is_copyable(element), f"a variable cannot hold a {element}")
        require(self.initial is None or self.initial.type == element, f"expected a {element}")


@irdl_op_definition
class LoadOp(AscOp):
    """The value that a variable holds now."""

    name = "ascendc.load"
    EFFECT: ClassVar[Effect] = "none"

    variable = operand_def(types.VariableType)
    result = result_def()

    def verify_(self) -> None:
        holds = self.variable.type == types.VariableType(self.result.type)
        require(holds, "the result must have the type that the variable holds")


@irdl_op_definition
class StoreOp(AscOp):
    """Copies a value into a variable."""

    name = "ascendc.store"

    variable = operand_def(types.VariableType)
    value = operand_def()

    def verify_(self) -> None:
        holds = self.variable.type == types.VariableType(self.value.type)
        require(holds, "the value must have the type that the variable holds")


@irdl_op_definition
class AggregateOp(AscOp):
    """Builds an array or a record from its first parts. Those that are left out are zero."""

    name = "ascendc.aggregate"
    EFFECT: ClassVar[Effect] = "none"

    parts = var_operand_def()
    result = result_def()

    def verify_(self) -> None:
        whole, given = self.result.type, list(self.operand_types)
        if isinstance(whole, types.ArrayType):
            expected = [whole.element] * min(whole.length.data, len(given))
        else:
            require(isinstance(whole, types.RecordType), "expected an array or a record")
            assert isinstance(whole, types.RecordType)
            expected = list(whole.field_types)[: len(given)]
        require(given == expected, "the parts must have the types of the elements or fields")


def _verify_element(array: SSAValue, index: SSAValue, element: SSAValue) -> None:
    assert isinstance(array.type, types.ArrayType)
    require(types.is_integer(index.type), "the index must be an integer")
    require(element.type == array.type.element, "expected the array's element type")


@irdl_op_definition
class GetElementOp(AscOp):
    name = "ascendc.get_element"
    EFFECT: ClassVar[Effect] = "reads"

    array = operand_def(types.ArrayType)
    index = operand_def()
    result = result_def()

    def verify_(self) -> None:
        _verify_element(self.array, self.index, self.result)


@irdl_op_definition
class SetElementOp(AscOp):
    name = "ascendc.set_element"

    array = operand_def(types.ArrayType)
    index = operand_def()
    value = operand_def()

    def verify_(self) -> None:
        _verify_element(self.array, self.index, self.value)


@irdl_op_definition
class GetFieldOp(AscOp):
    """Reads a field of a struct. The path has a dot for each struct within another."""

    name = "ascendc.get_field"
    EFFECT: ClassVar[Effect] = "reads"

    owner = operand_def(types.RecordType | types.ObjectType)
    path = attr_def(StringAttr)
    result = result_def()


@irdl_op_definition
class SetFieldOp(AscOp):
    name = "ascendc.set_field"

    owner = operand_def(types.RecordType | types.ObjectType)
    value = operand_def()
    path = attr_def(StringAttr)


@irdl_op_definition
class SetEnumFieldOp(AscOp):
    """Gives a field of a struct a member of its enum."""

    name = "ascendc.set_enum_field"

    owner = operand_def(types.ObjectType)
    path = attr_def(StringAttr)
    member = attr_def(StringAttr)

    def verify_(self) -> None:
        require(self.member.data.isidentifier(), "expected the name of a member")


@irdl_op_definition
class OffsetOp(AscOp):
    """The address that lies some elements after another."""

    name = "ascendc.offset"
    EFFECT: ClassVar[Effect] = "none"

    address = operand_def(types.AnyAddressType)
    elements = operand_def()
    result = result_def(types.AnyAddressType)

    def verify_(self) -> None:
        require(types.is_integer(self.elements.type), "the offset must be an integer")
        require(self.address.type == self.result.type, "the result must have the address's type")


@irdl_op_definition
class ReinterpretOp(AscOp):
    """The same address, as one of elements of another type."""

    name = "ascendc.reinterpret"
    EFFECT: ClassVar[Effect] = "none"

    address = operand_def(types.AnyAddressType)
    result = result_def(types.AnyAddressType)


@irdl_op_definition
class BufferOp(AscOp):
    """A new tensor, which `place-buffers` finds room for: in UB, unless it names a memory."""

    name = "ascendc.buffer"

    count = operand_def()
    place = opt_attr_def(StringAttr)
    result = result_def(types.ObjectType)

    @property
    def memory(self) -> str:
        return self.place.data if self.place else "UB"

    def verify_(self) -> None:
        require(types.is_integer(self.count.type), "the count must be an integer")
        require(self.result.type.is_a("LocalTensor"), "the result must be a local tensor")
