"""Finds room for the automatic buffers. Those that never live at once share bytes."""

import bisect
import heapq
from collections.abc import Mapping, Set
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_catalog.chips import find_soc
from asc_ir import types
from asc_ir.aliases import Extent, bytes_of, find_extents
from asc_ir.editing import calls_named, constant_of, flat_kernels, hoisted_pipe
from asc_ir.emitter import Emitter
from asc_ir.errors import PassError
from asc_ir.names import name_of, set_name
from asc_ir.ops import memory
from asc_ir.ops.control import LoopNests
from asc_ir.ops.scalar import ConstantOp, ScalarOp, scalar_op
from asc_ir.traversal import walk

_BLOCK = 32
_POSITIONS = {"UB": "VECCALC", "L1": "A1", "L0A": "A2", "L0B": "B2", "L0C": "CO1"}


class CapacityError(PassError):
    """The buffers that are in use at once do not fit their memory."""


@dataclass(frozen=True)
class PlaceBuffers(ModulePass):
    """Finds room for the automatic buffers, by when each is in use."""

    name = "place-buffers"

    soc: str | None = None
    """The chip whose memories they have to fit."""
    reserved: int = 0
    """The bytes at the end of UB to leave free."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        capacities = dict(find_soc(self.soc).architecture.memories)
        capacities["UB"] -= self.reserved
        for kernel in flat_kernels(op):
            if lives := _lives(kernel, extents := find_extents(kernel)):
                placed = _placed_by_hand(kernel, extents)
                spans: dict[memory.BufferOp, tuple[int, int]] = {}
                for name in dict.fromkeys(each.memory for each in lives):
                    fixed = {
                        buffer: life
                        for buffer, life in lives.items()
                        if buffer.memory == name and constant_of(buffer.count) is not None
                    }
                    capacity = capacities[name] if self.soc else None
                    spans |= _assign_offsets(fixed, capacity, placed if name == "UB" else [])
                _rewrite(kernel, list(lives), spans)


def _placed_by_hand(
    kernel: FuncOp, extents: Mapping[SSAValue, Set[Extent]]
) -> list[tuple[int, int]]:
    """The spans of UB that the author's own tensors have, at constant addresses."""
    for op in calls_named(kernel, "local_mem_allocator"):
        if "cube" not in op.needs:
            raise PassError(
                op,
                "this allocator would hand out the bytes that tiles and each LocalTensorAuto have."
                " Make its tensors with asc.LocalTensorAuto.",
            )
    found = (e for op in calls_named(kernel, "local_tensor_placed") for e in extents[op.results[0]])
    return sorted(each.span for each in found if each.span and not each.is_cube)


def _lives(
    kernel: FuncOp, extents: Mapping[SSAValue, Set[Extent]]
) -> dict[memory.BufferOp, tuple[int, int]]:
    """For each buffer, in order, the times at which it is made and last used."""
    order = walk(kernel, inner_first=True)  # A loop comes after all that is in it.
    time = {op: index for index, op in enumerate(order)}
    lives = {op: (time[op], time[op]) for op in order if isinstance(op, memory.BufferOp)}
    nests = LoopNests()
    for user in order:
        for operand in user.operands:
            for extent in extents.get(operand, ()):
                buffer = getattr(extent.base, "owner", None)
                if isinstance(buffer, memory.BufferOp):
                    if isinstance(user, memory.LoadOp):
                        _refuse_if_carried(buffer, user, nests)
                    # A use in a loop that the buffer was made before recurs until that loop ends.
                    loops = {*nests.around(user)} - {*nests.around(buffer)}
                    start, end = lives[buffer]
                    lives[buffer] = start, max(end, time[user], *(time[each] for each in loops))
    return lives


def _refuse_if_carried(buffer: memory.BufferOp, load: memory.LoadOp, nests: LoopNests) -> None:
    for loop in nests.around(buffer):
        if loop in nests.around(load) and not loop.is_ancestor(load.variable.owner):
            raise PassError(
                buffer,
                "this LocalTensorAuto is kept from one turn of the loop to the next, which makes"
                " another in the same place. Make two before the loop, and swap them.",
            )


def _assign_offsets(
    lives: Mapping[memory.BufferOp, tuple[int, int]],
    capacity: int | None,
    placed: list[tuple[int, int]],
) -> dict[memory.BufferOp, tuple[int, int]]:
    """Each buffer's first byte, and the one after its last. It takes the first gap that fits."""
    spans: dict[memory.BufferOp, tuple[int, int]] = {}
    taken = list(placed)
    ends: list[tuple[int, tuple[int, int]]] = []
    for buffer, (start, end) in lives.items():
        while ends and ends[0][0] < start:
            del taken[bisect.bisect_left(taken, heapq.heappop(ends)[1])]
        size, offset = bytes_of(buffer.result.type, constant_of(buffer.count) or 0), 0
        for first, after in taken:
            if first - offset >= size:
                break
            offset = max(offset, after + -after % _BLOCK)
        if capacity is not None and offset + size > capacity:
            names = ", ".join(
                f"{name_of(each.result) or 'one with no name'} ({after - first:,})"
                for each, (first, after) in spans.items()
                if lives[each][1] >= start
            )
            raise CapacityError(
                buffer,
                f"this buffer of {size:,} bytes ends {offset + size - capacity:,} bytes past the"
                f" {capacity:,} of {buffer.memory}. Use smaller tiles."
                + (f" In use at the same time: {names}." if names else ""),
            )
        spans[buffer] = offset, offset + size
        bisect.insort(taken, spans[buffer])
        heapq.heappush(ends, (end, spans[buffer]))
    return spans


def _rewrite(
    kernel: FuncOp,
    buffers: list[memory.BufferOp],
    spans: Mapping[memory.BufferOp, tuple[int, int]],
) -> None:
    """The memory comes from the `TPipe`, so that queues and the APIs' scratch space avoid it."""
    for reset in calls_named(kernel, "tpipe.reset"):
        raise PassError(
            reset, "this would take back the memory of each LocalTensorAuto. Remove it."
        )
    if own := hoisted_pipe(kernel):
        start, pipe = Emitter.after(own, like=buffers[0]), own.results[0]
    else:
        start = Emitter(next(iter(kernel.body.block.ops)), like=buffers[0])
        pipe = start.call("tpipe", result=types.object_type("TPipe"))
        set_name(pipe, "pipe")

    def reserve(emitter: Emitter, size: SSAValue, name: str, where: str = "UB") -> SSAValue:
        type_ = types.object_type("TBuf", _POSITIONS[where])
        holder: SSAValue = emitter.call("tbuf", result=type_)
        set_name(holder, name)
        emitter.call("tpipe.init_buffer_buffer", pipe, holder, size)
        return holder

    arenas = {}
    for where in dict.fromkeys(each.memory for each in spans):
        size = start.value(max(end for each, (_, end) in spans.items() if each.memory == where))
        arenas[where] = reserve(start, size, "arena" if where == "UB" else where.lower(), where)
    nests = LoopNests()
    for buffer in buffers:
        here = Emitter(buffer)
        if buffer in spans:
            offset = here.value(spans[buffer][0])
            key, operands = "tbuf.get_with_offset", [arenas[buffer.memory], buffer.count, offset]
        else:
            *_, outermost = buffer, *nests.around(buffer)
            before = Emitter(outermost, like=buffer)
            size = _size(before, _hoist(buffer.count, outermost, buffer), buffer)
            holder = reserve(before, size, f"{name_of(buffer.result) or 'auto'}_buffer")
            key, operands = "tbuf.get_first", [holder, buffer.count]
        assert buffer.result.type.element is not None
        tensor = here.call(key, *operands, result=buffer.result.type, T=buffer.result.type.element)
        tensor.name_hint = buffer.result.name_hint
        buffer.result.replace_all_uses_with(tensor)
        Rewriter.erase_op(buffer)


def _size(emitter: Emitter, count: SSAValue, buffer: memory.BufferOp) -> SSAValue:
    """Enough bytes for a number of elements that is known only at run time."""
    each = emitter.value(max(bytes_of(buffer.result.type, 256) // 256, 1), count.type)
    return emitter.make(scalar_op("mul"), [count, each], count.type)


def _hoist(value: SSAValue, loop: Operation, buffer: memory.BufferOp) -> SSAValue:
    """The value, computed anew in front of a loop if it is computed within."""
    op = value.owner
    if loop is buffer or not loop.is_ancestor(op):
        return value
    if isinstance(op, Block) or not (isinstance(op, ScalarOp | ConstantOp) or _is_steady_field(op)):
        raise PassError(
            buffer,
            "the size of this LocalTensorAuto may change from one turn of the loop to the next."
            " Give it the largest size, computed before the loop.",
        )
    copy = op.clone({each: _hoist(each, loop, buffer) for each in op.operands})
    return Emitter(loop, like=op).add(copy).results[0]


def _is_steady_field(op: Operation) -> bool:
    return isinstance(op, memory.GetFieldOp) and all(
        isinstance(use.operation, memory.GetFieldOp) for use in op.owner.uses
    )
