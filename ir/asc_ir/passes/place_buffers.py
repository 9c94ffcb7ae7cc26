"""Finds room in UB for the automatic buffers. Those that never live at once share bytes."""

import bisect
import heapq
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.aliases import Extent, bytes_of, find_extents
from asc_ir.editing import Inserter, calls_named, constant_of, flat_kernels, hoisted_pipe
from asc_ir.errors import PassError
from asc_ir.names import name_of, set_name
from asc_ir.ops import control, memory
from asc_ir.ops.scalar import ConstantOp, ScalarOp, scalar_op

_LOOPS = (control.ForOp, control.WhileOp)


@dataclass(frozen=True)
class PlaceBuffers(ModulePass):
    """Finds room in UB for the automatic buffers, by when each is in use."""

    name = "place-buffers"

    capacity: int | None = None
    """The bytes of UB."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            if lives := _lives(kernel, find_extents(kernel)):
                fixed = {b: end for b, end in lives.items() if constant_of(b.count) is not None}
                _rewrite(kernel, list(lives), _assign_offsets(fixed, self.capacity))


def _loops_around(op: Operation) -> Iterator[Operation]:
    """The innermost first."""
    while parent := op.parent_op():
        if isinstance(op := parent, _LOOPS):
            yield op


def _lives(
    kernel: FuncOp, extents: Mapping[SSAValue, Set[Extent]]
) -> dict[memory.BufferOp, tuple[int, int]]:
    """For each buffer, in order, the times at which it is made and last used."""
    order = list(kernel.walk(region_first=True))  # A loop comes after all that is in it.
    time = {op: index for index, op in enumerate(order)}
    lives = {op: (time[op], time[op]) for op in order if isinstance(op, memory.BufferOp)}
    for user in order:
        for operand in user.operands:
            for extent in extents.get(operand, ()):
                buffer = getattr(extent.base, "owner", None)
                if isinstance(buffer, memory.BufferOp):
                    if isinstance(user, memory.LoadOp):
                        _refuse_if_carried(buffer, user)
                    # A use in a loop that the buffer was made before recurs until that loop ends.
                    loops = (each for each in _loops_around(user) if not each.is_ancestor(buffer))
                    start, end = lives[buffer]
                    lives[buffer] = start, max(end, time[user], *(time[each] for each in loops))
    return lives


def _refuse_if_carried(buffer: memory.BufferOp, load: memory.LoadOp) -> None:
    for loop in _loops_around(buffer):
        if loop.is_ancestor(load) and not loop.is_ancestor(load.variable.owner):
            raise PassError(
                buffer,
                "this LocalTensorAuto is kept from one turn of the loop to the next, which makes"
                " another in the same place. Make two before the loop, and swap them.",
            )


def _assign_offsets(
    lives: Mapping[memory.BufferOp, tuple[int, int]], capacity: int | None
) -> dict[memory.BufferOp, tuple[int, int]]:
    """Each buffer's first byte, and the one after its last. It takes the first gap that fits."""
    spans: dict[memory.BufferOp, tuple[int, int]] = {}
    taken: list[tuple[int, int]] = []
    ends: list[tuple[int, tuple[int, int]]] = []
    for buffer, (start, end) in lives.items():
        while ends and ends[0][0] < start:
            del taken[bisect.bisect_left(taken, heapq.heappop(ends)[1])]
        size, offset = bytes_of(buffer.result.type, constant_of(buffer.count) or 0), 0
        for first, after in taken:
            if first - offset >= size:
                break
            offset = after
        if capacity is not None and offset + size > capacity:
            names = ", ".join(
                f"{name_of(each.result) or 'one with no name'} ({after - first:,})"
                for each, (first, after) in spans.items()
                if lives[each][1] >= start
            )
            raise PassError(
                buffer,
                f"this buffer of {size:,} bytes ends {offset + size - capacity:,} bytes past the"
                f" {capacity:,} of UB. Use smaller tiles."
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
    pipe = hoisted_pipe(kernel)
    first = pipe.next_op if pipe else kernel.body.block.first_op
    assert first is not None
    start = Inserter(first, like=buffers[0])
    if pipe is None:
        pipe = start.call("tpipe", result=types.object_type("TPipe"))
        set_name(pipe.results[0], "pipe")

    def reserve(inserter: Inserter, size: SSAValue, name: str) -> SSAValue:
        (holder,) = inserter.call("tbuf", result=types.object_type("TBuf", "VECCALC")).results
        set_name(holder, name)
        inserter.call("tpipe.init_buffer_buffer", [pipe.results[0], holder, size], types.BOOL)
        return holder

    if spans:
        arena = reserve(start, start.integer(max(end for _, end in spans.values())), "arena")
    for buffer in buffers:
        here = Inserter(buffer)
        if buffer in spans:
            key, operands = (
                "tbuf.get_with_offset",
                [arena, buffer.count, here.integer(spans[buffer][0])],
            )
        else:
            *_, outermost = buffer, *_loops_around(buffer)
            before = Inserter(outermost, like=buffer)
            size = _size(before, _hoist(buffer.count, outermost, buffer), buffer)
            holder = reserve(before, size, f"{name_of(buffer.result) or 'auto'}_buffer")
            key, operands = "tbuf.get_first", [holder, buffer.count]
        assert buffer.result.type.element is not None
        (tensor,) = here.call(
            key, operands, buffer.result.type, T=buffer.result.type.element
        ).results
        tensor.name_hint = buffer.result.name_hint
        buffer.result.replace_all_uses_with(tensor)
        Rewriter.erase_op(buffer)


def _size(inserter: Inserter, count: SSAValue, buffer: memory.BufferOp) -> SSAValue:
    """Enough bytes for a number of elements that is known only at run time."""
    multiply = scalar_op("mul")
    assert multiply is not None
    each = inserter.integer(max(bytes_of(buffer.result.type, 256) // 256, 1), count.type)
    return inserter.add(multiply.create(operands=[count, each], result_types=[count.type])).results[
        0
    ]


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
    return Inserter(loop, like=op).add(copy).results[0]


def _is_steady_field(op: Operation) -> bool:
    return isinstance(op, memory.GetFieldOp) and all(
        isinstance(use.operation, memory.GetFieldOp) for use in op.owner.uses
    )
