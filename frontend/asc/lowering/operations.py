"""What the language's objects ask of the compiler: the other side of `asc.language.semantics`."""

import enum
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from xdsl.dialects.builtin import StringAttr, UnitAttr
from xdsl.ir import Attribute

from asc.errors import Refusal
from asc.language.api import Api, Parameter
from asc.language.bases import Instance
from asc.language.core.array import Array
from asc.language.core.dtype import DataType, bool_
from asc.language.core.ir_value import Address, IRValue, LocalAddress, PlainValue
from asc.lowering import (
    aliasing,
    api_calls,
    arithmetic,
    conversions,
    layouts,
    pointers,
    vector_functions,
)
from asc.lowering.builder import Builder
from asc.lowering.compilation import Compilation
from asc.lowering.conversions import NUMBERS, describe
from asc.lowering.overloads import find_class, is_open, why_not_field
from asc_catalog.chips import Soc
from asc_catalog.types import Shape, parse_type
from asc_ir import types
from asc_ir.ops import memory
from asc_ir.ops.verbatim import VerbatimOp

_A = TypeVar("_A", bound=Address)


class Operations:
    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation

    @property
    def _builder(self) -> Builder:
        return self._compilation.builder

    @property
    def soc(self) -> Soc:
        return self._compilation.soc

    def binary(self, operator: str, lhs: object, rhs: object) -> Any:
        return arithmetic.binary(self._builder, operator, lhs, rhs)

    def compare(self, operator: str, lhs: object, rhs: object) -> Any:
        return arithmetic.compare(self._builder, operator, lhs, rhs)

    def unary(self, operator: str, operand: PlainValue) -> Any:
        return arithmetic.unary(self._builder, operator, operand)

    def cast(self, value: object, dtype: DataType) -> PlainValue:
        if not isinstance(value, NUMBERS):
            raise Refusal(f"only a number can be converted, not {describe(value)}.")
        return arithmetic.cast(self._builder, value, _scalar_dtype(dtype))

    def offset(self, address: _A, elements: object) -> _A:
        operands = address._ir, conversions.integer(self._builder, elements, "an offset")
        moved = self._builder.value(memory.OffsetOp, operands, address._ir.type)
        return address._wrap(moved, address._arguments)

    def reinterpret(self, address: _A, dtype: object) -> _A:
        wanted = pointers.element_dtype(dtype)
        moved = api_calls.reinterpreted(self._builder, address, wanted)
        return address._wrap(moved, (wanted, *address._arguments[1:]))

    def read(self, address: Address, index: object) -> PlainValue:
        return pointers.read(self._compilation, address, index)

    def write(self, address: Address, index: object, value: object) -> None:
        pointers.write(self._compilation, address, index, value)

    def address_of(self, tensor: object, memory: object) -> Address:
        return pointers.address_of(self._compilation, tensor, memory)

    def local_array(self, dtype: object, length: object, memory: object) -> LocalAddress:
        return pointers.local_array(self._compilation, dtype, length, memory)

    def view(self, instance: Instance, dtype: object) -> Any:
        return pointers.view(self._builder, instance, dtype)

    def vf_call(self, function: object, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        vector_functions.start(self._compilation, function, args, kwargs)

    def call(
        self, api: Api, owner: Instance | None, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return api_calls.call_api(self._compilation, api, owner, args, kwargs)

    def construct(
        self, api: Api, instance: Instance, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> None:
        api_calls.construct(self._compilation, api, instance, args, kwargs)

    def get_field(self, owner: Instance, field: Parameter) -> Any:
        array = parse_type(field.type)
        if array.length and array.innermost.shape is Shape.SCALAR:
            leaf = layouts.Leaf(Array, (DataType(array.innermost.name), array.length))

            def element(dim: int) -> PlainValue:
                """As in pyasc, an array in a struct is read by a call: `info.shape(0)`."""
                name = StringAttr(field.cpp_name)
                ir = self._builder.value(memory.GetFieldOp, [owner._ir], leaf.ir_type, path=name)
                return self.get_element(Array._wrap(ir, leaf.arguments), dim)

            return element
        dtype, path = _field_dtype(owner, field), StringAttr(field.cpp_name)
        type_ = types.SCALAR_TYPES[dtype.name]
        value = self._builder.value(memory.GetFieldOp, [owner._ir], type_, path=path)
        return PlainValue._wrap(value, (dtype,))

    def set_field(self, owner: Instance, field: Parameter, value: object) -> None:
        builder, shape = self._builder, parse_type(field.type).shape
        path = {"path": StringAttr(field.cpp_name)}
        if shape is Shape.ARRAY and parse_type(field.type).innermost.shape is Shape.SCALAR:
            self._set_items(owner, field, value)
            return
        if shape is Shape.NAMED:
            if reason := why_not_field(value, field, owner._variables()):
                raise Refusal(f"{field.name} {reason}.")
            api_calls.settle_struct(value, field.type, owner._variables())
        if shape is Shape.NAMED and isinstance(value, enum.Enum):
            aliasing.change(builder, owner)
            member = {"member": StringAttr(value.name)}
            builder.add(memory.SetEnumFieldOp, [owner._ir], attributes=path | member)
            return
        if shape is Shape.NAMED and isinstance(value, Instance):
            stored = value._ir
        elif field.range:  # It is not narrowed: the model checks it where the struct is used.
            stored = conversions.integer(builder, value, field.name)
        elif shape is Shape.VARIABLE and is_open(owner) and isinstance(value, NUMBERS):
            stored = conversions.convert(builder, value, conversions.dtype_of(value))
        else:
            stored = conversions.element(builder, value, _field_dtype(owner, field), field.name)
        aliasing.change(builder, owner)
        builder.add(memory.SetFieldOp, [owner._ir, stored], attributes=path)

    def _set_items(self, owner: Instance, field: Parameter, items: object) -> None:
        """C++ assigns no array as a whole."""
        builder, type_ = self._builder, parse_type(field.type)
        if not isinstance(items, list | tuple | Array) or len(items) != type_.length:
            raise Refusal(f"{field.name} takes {type_.length} numbers, not {describe(items)}.")
        dtype, path = DataType(type_.innermost.name), StringAttr(field.cpp_name)
        aliasing.change(builder, owner)
        array_type = layouts.Leaf(Array, (dtype, type_.length)).ir_type
        array = builder.value(memory.GetFieldOp, [owner._ir], array_type, path=path)
        for index, item in enumerate(items):
            stored = conversions.element(builder, item, dtype, field.name)
            builder.add(
                memory.SetElementOp, [array, conversions.materialize(builder, index), stored]
            )

    def make_array(self, dtype: DataType, length: int, values: Sequence[object]) -> Array:
        builder, leaf = self._builder, layouts.Leaf(Array, (_scalar_dtype(dtype), length))
        self._compilation.count_array(length * dtype.sizeof())
        items = [conversions.element(builder, each, dtype, "an element") for each in values]
        ir = builder.value(memory.AggregateOp, items, leaf.ir_type)
        array = layouts.wrap(leaf, ir, aliasing.Sharing(builder.loop_depth))
        assert isinstance(array, Array)
        return array

    def make_buffer(self, dtype: object, shape: object) -> Any:
        builder, dtype = self._builder, pointers.element_dtype(dtype)
        self._compilation.require_kind(("aicore",), "asc.LocalTensorAuto")
        count: Any = 1
        for length in shape if isinstance(shape, list | tuple) else [shape]:
            if reason := conversions.why_not_integer(length):
                raise Refusal(f"each length {reason}.", 1)
            if isinstance(length, int) and length < 1:
                raise Refusal(f"a length is {length}. Give 1 or more.", 1)
            count = length if isinstance(count, int) and count == 1 else count * length
        self._compilation.note_buffer()
        leaf = layouts.Leaf(find_class("LocalTensor"), (dtype.name,))
        ir = builder.value(memory.BufferOp, [conversions.integer(builder, count, "")], leaf.ir_type)
        return layouts.wrap(leaf, ir, aliasing.Sharing(builder.loop_depth))

    def tile_op(
        self, name: str, operands: Sequence[Any], result: Any, attributes: Mapping[str, Any]
    ) -> Any:
        from asc.lowering.tiles import add_tile_op  # Few kernels need the ops.

        return add_tile_op(self._compilation, name, operands, result, attributes)

    def verbatim(self, text: object, args: Sequence[Any], outside: bool) -> None:
        builder = self._builder
        if not isinstance(text, str):
            raise Refusal(f"the code must be a constant string, not {describe(text)}.", 0)
        if outside and args:
            raise Refusal("code in front of the function cannot use its values. Give no args.", 1)
        for each in args:
            if not isinstance(each, (IRValue, *NUMBERS)):
                raise Refusal(f"C++ cannot be given {describe(each)}. Give numbers and tensors.", 1)
        operands = [
            each._ir if isinstance(each, IRValue) else conversions.materialize(builder, each)
            for each in args
        ]
        marks: dict[str, Attribute] = {"outside": UnitAttr()} if outside else {}
        builder.add(VerbatimOp, operands, attributes={"text": StringAttr(text), **marks})

    def get_element(self, array: Array, index: object) -> PlainValue:
        operands = array._ir, self._position(array, index)
        type_ = types.SCALAR_TYPES[array.dtype.name]
        value = self._builder.value(memory.GetElementOp, operands, type_)
        return PlainValue._wrap(value, (array.dtype,))

    def set_element(self, array: Array, index: object, value: object) -> None:
        stored = conversions.element(self._builder, value, array.dtype, "an element")
        aliasing.change(self._builder, array)  # It may be a struct's field.
        self._builder.add(memory.SetElementOp, [array._ir, self._position(array, index), stored])

    def _position(self, array: Array, index: object) -> Any:
        position = arithmetic.checked_index(self._builder, index, len(array))
        return conversions.materialize(self._builder, position)


def _scalar_dtype(dtype: object) -> DataType:
    is_scalar = isinstance(dtype, DataType) and (dtype.is_numeric() or dtype is bool_)
    if not is_scalar or str(dtype) in ("int4", "float64"):
        raise Refusal(f"a scalar cannot be of type {dtype!r}. Use a dtype such as asc.int32.")
    assert isinstance(dtype, DataType)
    return dtype


def _field_dtype(owner: Instance, field: Parameter) -> DataType:
    type_ = parse_type(field.type)
    if type_.shape not in (Shape.SCALAR, Shape.VARIABLE):
        raise Refusal(f"{field.name} is not a number. Give it to the constructor, and keep a copy.")
    if type_.variable and is_open(owner):
        raise Refusal(f"{field.name} has no dtype until a call takes this {owner._class_name}.")
    dtype: DataType = api_calls.leaf_of(type_, owner._variables()).arguments[0]
    return dtype
