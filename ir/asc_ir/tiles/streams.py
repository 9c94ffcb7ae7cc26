"""Double buffering: chooses the buffers of loops that get two slots, and writes their flags."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Block, Operation, SSAValue

from asc_ir.emitter import Emitter, Int
from asc_ir.ops import control
from asc_ir.ops.sync import AcquireOp, HandoverOp, ReleaseOp
from asc_ir.tiles.order import Order
from asc_ir.tiles.storage import Storage

# 0 is that of `insert-sync`, and 6 and 7 are Ascend C's own.
_FIRST_FLAGS = (2, 4)
_Route = tuple[str, str]
"""The pipe that is the last to use a slot, and the one that fills it."""


@dataclass(frozen=True)
class Stream:
    """Buffers of one block that are filled by one pipe. They change slots together."""

    route: _Route
    storages: list[Storage]
    first: Operation
    last: Operation
    loop: Operation
    """The outermost one, around which the buffers live."""
    flag: int

    def open(self) -> dict[Storage, SSAValue]:
        """Writes the buffers and all four kinds of flag. Gives each one's slot of the turn."""
        before, after = Emitter(self.loop, self.first), Emitter.after(self.loop, self.first)
        buffers = [
            before.buffer(each.dtype, 2 * each.elements, each.memory, f"{each.name}_slots")
            for each in self.storages
        ]
        turn = before.variable(f"{self.route[1].lower()}_slot")
        for slot in range(2):
            self._handover(before, ReleaseOp, slot, buffers)
            self._handover(after, AcquireOp, slot, buffers)
        start = Emitter(self.first)
        slot = start.alternate(turn)
        self._handover(start, AcquireOp, slot, buffers)
        end = Emitter.after(self.last)
        self._handover(end, ReleaseOp, end.number(slot.value), buffers)
        tensors = {}
        for storage, buffer in zip(self.storages, buffers, strict=True):
            tensors[storage] = start.at(buffer, slot * storage.elements)
            tensors[storage].name_hint = storage.name
        return tensors

    def _handover(
        self, emitter: Emitter, op: type[HandoverOp], slot: Int, buffers: list[SSAValue]
    ) -> None:
        pipes = dict(zip(("source", "target"), map(StringAttr, self.route), strict=True))
        flag = emitter.value(slot + self.flag)
        emitter.add(op.create(operands=[flag, *buffers], attributes=pipes))


def find_streams(kernel: Operation, storages: list[Storage], memories: Set[str]) -> list[Stream]:
    """The flags are few, so within a loop the innermost blocks get them."""
    order, jumps, nests = Order(kernel), _Jumps(), control.LoopNests()
    groups: dict[tuple[Block | None, _Route], list[Storage]] = defaultdict(list)
    for each in storages:
        if each.memory in memories and (route := _route(each)):
            groups[each.first.parent, route].append(each)
    loops = {key: nests.around(group[0].first) for key, group in groups.items()}
    flags: dict[tuple[Operation, _Route], Iterator[int]] = defaultdict(lambda: iter(_FIRST_FLAGS))
    streams = []
    for key in sorted(filter(loops.get, groups), key=lambda key: -len(loops[key])):
        group, route, loop = groups[key], key[1], loops[key][-1]
        first = min((each.first for each in group), key=order.start.__getitem__)
        last = max((each.last for each in group), key=order.start.__getitem__)
        # A jump would pass the flag that frees a slot, or those that end the loop.
        can_jump = jumps.out_of(loop) or any(map(jumps.out_of, _between(first, last)))
        if not can_jump and (flag := next(flags[loop, route], None)):
            streams.append(Stream(route, group, first, last, loop, flag))
    return streams


def _route(storage: Storage) -> _Route | None:
    if storage.memory == "L0C":
        return ("FIX", "M") if storage.is_moved_out else None
    if storage.memory != "UB":
        return ("MTE1", "MTE2") if storage.memory == "L1" else ("M", "MTE1")
    if storage.is_moved_in:
        return "MTE3" if storage.is_moved_out else "V", "MTE2"
    return ("MTE3", "V") if storage.is_moved_out else None


def _between(first: Operation, last: Operation) -> Iterator[Operation]:
    op: Operation | None = first
    while op and op.prev_op is not last:
        yield op
        op = op.next_op


class _Jumps:
    def __init__(self) -> None:
        self.out_of = functools.cache(self._out_of)

    def _out_of(self, op: Operation) -> frozenset[object]:
        """The ways in which control may leave an op, other than through its end."""
        if isinstance(op, control.BreakOp | control.ContinueOp | control.ReturnOp | control.ExitOp):
            return frozenset([getattr(op, "label", type(op))])
        inner = frozenset[object]().union(
            *(self.out_of(e) for r in op.regions for e in r.block.ops)
        )
        if isinstance(op, control.LoopOp):
            return inner - {control.BreakOp, control.ContinueOp}
        return inner - {getattr(op, "label", None)}
