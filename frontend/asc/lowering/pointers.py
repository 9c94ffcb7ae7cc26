"""Lowers local arrays, the addresses of tensors, and the elements that addresses point at."""

from typing import Any

from xdsl.dialects.builtin import IntegerAttr, i64

from asc.errors import Refusal
from asc.language.bases import Instance, Tensor
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import Address, IRValue, LocalAddress, PlainValue
from asc.lowering import conversions, layouts
from asc.lowering.builder import Builder
from asc.lowering.compilation import Compilation
from asc.lowering.conversions import describe
from asc.lowering.layouts import Leaf
from asc_catalog.types import QUALIFIERS
from asc_ir import types
from asc_ir.ops import pointers

_LOCAL_MEMORIES = tuple(each for each in QUALIFIERS if each != "GM")


def element_dtype(dtype: object) -> DataType:
    if not isinstance(dtype, DataType) or dtype.is_void():
        raise Refusal(f"this needs a dtype, such as asc.float32, not {describe(dtype)}.", 0)
    return dtype


def _leaf(dtype: DataType, memory: object, position: int) -> Leaf:
    if not (isinstance(memory, str) and memory in _LOCAL_MEMORIES):
        shown = repr(memory) if isinstance(memory, str) else describe(memory)
        raise Refusal(f"memory is {shown}. Give one of: {', '.join(_LOCAL_MEMORIES)}.", position)
    return Leaf(LocalAddress, (dtype, memory))


def address_of(compilation: Compilation, tensor: Any, memory: object) -> Address:
    if not isinstance(tensor, Tensor):
        raise Refusal(f"only a tensor has an address, not {describe(tensor)}.", 0)
    if tensor._class_name == "GlobalTensor":
        whole: Address = tensor.get_phy_addr()  # type: ignore[attr-defined]
        return whole
    leaf = _leaf(tensor.dtype, memory, 1)
    ir = compilation.builder.value(pointers.AddressOfOp, [tensor._ir], leaf.ir_type)
    return LocalAddress._wrap(ir, leaf.arguments)


def local_array(
    compilation: Compilation, dtype: object, length: object, memory: object
) -> LocalAddress:
    compilation.require_kind(("aicore", "simt"), "asc.local_array")
    leaf = _leaf(dtype := element_dtype(dtype), memory, 2)
    if compilation.function_kind == "simt" and memory != "UB":
        raise Refusal(f"threads cannot reach {memory}. Put the array in UB.", 2)
    if isinstance(length, IRValue):
        length._refuse_constant()
    if type(length) is not int or length < 1:
        raise Refusal(f"the length is {describe(length)}. Give an integer of 1 or more.", 1)
    size = -(-length * (dtype.bitwidth or 0) // 8)
    if size > (room := compilation.soc.architecture.memories[str(memory)]):
        raise Refusal(f"the array takes {size:,} bytes, but {memory} has {room:,}. Shorten it.", 1)
    count = IntegerAttr(length, i64)
    ir = compilation.builder.value(pointers.LocalArrayOp, (), leaf.ir_type, length=count)
    return LocalAddress._wrap(ir, leaf.arguments)


def _operands(compilation: Compilation, address: Address, index: object) -> list[Any]:
    if address.memory == "GM" and compilation.function_kind != "simt":
        raise Refusal(
            "a GlobalAddress cannot be indexed outside a SIMT vector function. Give it to"
            " GlobalTensor.set_global_buffer, or annotate the kernel's parameter as"
            " asc.GlobalTensor, and use that tensor."
        )
    if address.memory not in ("GM", "UB"):
        raise Refusal(f"no single element of {address.memory} can be reached. Copy it to UB first.")
    if (address.dtype.bitwidth or 0) % 8:
        raise Refusal(f"an element of {address.dtype} has no address. Use reinterpret_cast first.")
    if isinstance(index, slice):
        raise Refusal("an address cannot be sliced. For a later one, write address + offset.")
    return [address._ir, conversions.integer(compilation.builder, index, "an index")]


def read(compilation: Compilation, address: Address, index: object) -> PlainValue:
    operands, type_ = _operands(compilation, address, index), types.SCALAR_TYPES[address.dtype.name]
    ir = compilation.builder.value(pointers.ReadOp, operands, type_)
    return PlainValue._wrap(ir, (address.dtype,))


def write(compilation: Compilation, address: Address, index: object, value: object) -> None:
    builder, operands = compilation.builder, _operands(compilation, address, index)
    stored = conversions.element(builder, value, address.dtype, "an element")
    builder.add(pointers.WriteOp, [*operands, stored])


def view(builder: Builder, register: Instance, dtype: object) -> IRValue:
    leaf = Leaf(type(register), (element_dtype(dtype).name, *register._arguments[1:]))
    ir = builder.value(pointers.ViewOp, [register._ir], leaf.ir_type)
    return layouts.wrap(leaf, ir, register._sharing)
