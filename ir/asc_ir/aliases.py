"""Works out which memory each value of a kernel may give access to.

It ignores the order of ops, so a variable may hold whatever is ever stored in it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue

from asc_ir import types
from asc_ir.editing import calls_named, constant_of
from asc_ir.ops import control, memory, pointers
from asc_ir.ops.api import ApiOp
from asc_ir.tables import find_accesses
from asc_ir.traversal import walk

_WRITES_INTO_FIRST = (memory.StoreOp, memory.SetElementOp, memory.SetFieldOp)
_ADDRESS = types.SCALAR_TYPES["uint64"]


class Extent(NamedTuple):
    """Some bytes of a memory. Two extents can overlap only if they have one base."""

    base: SSAValue | str
    span: tuple[int, int] | None = None
    """The first byte, and the one after the last. None stands for all of the base."""
    is_cube: bool = False
    """Whether it lies in one of the cube core's memories."""


def find_extents(kernel: FuncOp) -> dict[SSAValue, set[Extent]]:
    """For each value that is a tensor, or holds one, or is an address, where it may point."""
    extents: dict[SSAValue, set[Extent]] = defaultdict(set)
    followers: dict[SSAValue, list[SSAValue]] = defaultdict(list)
    for argument in kernel.args:
        if isinstance(argument.type, types.AddressType):
            extents[argument].add(Extent(argument))
    # The buffers of two pools may be the same bytes, and so an offset in one tells nothing.
    has_pools = bool(calls_named(kernel, "tbuf_pool"))
    for op in walk(kernel):
        if isinstance(op, ApiOp) and op.key == "pop_stack_buffer":
            extents[op.operands[0]].add(Extent(op.key, None, _is_cube(op)))
        elif extent := _source(op, has_pools):
            extents[op.results[0]].add(extent)
        else:
            for source, target in _flows(op):
                followers[source].append(target)
    pending = list(extents)
    while pending:
        source = pending.pop()
        for target in followers[source]:
            if not extents[source] <= extents[target]:
                extents[target] |= extents[source]
                pending.append(target)
    return dict(extents)


def _is_owner(type_: Attribute) -> bool:
    """Whether it is a queue, a buffer, a pool or the like. A `TPipe` only hands memory out."""
    return isinstance(type_, types.ObjectType) and not (type_.SPEC.copyable or type_.is_a("TPipe"))


def _is_view(type_: Attribute) -> bool:
    return isinstance(type_, types.AnyAddressType) or (
        isinstance(type_, types.ObjectType) and type_.is_a("LocalTensor")
    )


def _source(op: Operation, has_pools: bool) -> Extent | None:
    """The memory that an op's result brings in, if it does not come from the operands."""
    if isinstance(op, memory.BufferOp):
        return Extent(op.result)
    if isinstance(op, pointers.LocalArrayOp):
        return Extent(op.result, None, op.result.type.memory.data != "UB")
    if not isinstance(op, ApiOp) or not op.results or op.key == "local_tensor_empty":
        return None
    result, operands = op.results[0], op.named_operands
    if op.key == "local_tensor_placed":
        return Extent("placed", _span(operands["addr"], operands["tileSize"], result), _is_cube(op))
    if op.key == "tbuf.get_with_offset" and not has_pools:
        made = operands["self"].owner
        assert isinstance(made, ApiOp)
        span = _span(operands["bufOffset"], operands["size"], result)
        return Extent(operands["self"], span, _is_cube(made))
    if not any(
        isinstance(each, types.ObjectType | types.AnyAddressType) for each in op.operand_types
    ):
        if _is_owner(result.type):
            return Extent(result, None, _is_cube(op))
        if _is_view(result.type):
            return Extent(op.key, None, _is_cube(op))
    return None


def _is_cube(op: ApiOp) -> bool:
    return "cube" in op.needs


def _span(start: SSAValue, count: SSAValue, tensor: SSAValue) -> tuple[int, int] | None:
    first, elements = constant_of(start), constant_of(count)
    if first is None or not elements:
        return None
    return first, first + bytes_of(tensor.type, elements)


def bytes_of(tensor: Attribute, count: int) -> int:
    """The bytes that some of a tensor's elements take, in whole blocks."""
    assert isinstance(tensor, types.ObjectType)
    assert tensor.element is not None
    scalar = types.scalar_of(tensor.element)
    assert scalar is not None
    return -(-count * scalar.bits // 256) * 32


def _flows(op: Operation) -> Iterator[tuple[SSAValue, SSAValue]]:
    """Pairs of values of which the second may point wherever the first does."""
    if isinstance(op, control.YieldOp):
        parent = op.parent_op()
        yield from zip(op.operands, parent.results if parent else (), strict=False)
    elif isinstance(op, _WRITES_INTO_FIRST):
        yield op.operands[-1], op.operands[0]
    elif isinstance(op, ApiOp):
        yield from _flows_of_call(op)
    elif not (op.regions or isinstance(op, pointers.ReadOp)):
        yield from ((operand, result) for operand in op.operands for result in op.results)


def _flows_of_call(op: ApiOp) -> Iterator[tuple[SSAValue, SSAValue]]:
    accesses = find_accesses(op.key)
    targets = [value for name, value in op.named_operands.items() if name in accesses.changed]
    targets += (each for each in op.operands if _is_owner(each.type))
    for result in op.results:
        is_address = result.type == _ADDRESS and accesses.pipe is None  # As `GetPhyAddr` gives.
        if is_address or types.scalar_of(result.type) is None:
            targets.append(result)
    yield from ((operand, target) for operand in op.operands for target in targets)
