"""Replaces a kernel's own flags with those that its accesses to memory need."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import InsertPoint, Rewriter

from asc_ir import types
from asc_ir.aliases import Extent, find_extents
from asc_ir.editing import calls_named, flat_kernels, hoisted_pipe
from asc_ir.emitter import Emitter
from asc_ir.hazards import PIPES, Step, plan_flags
from asc_ir.ops.api import ApiOp
from asc_ir.ops.pointers import ReadOp, WriteOp
from asc_ir.ops.sync import AcquireOp, HandoverOp, TogetherOp
from asc_ir.ops.vector_functions import VfCallOp
from asc_ir.ops.verbatim import VerbatimOp
from asc_ir.tables import find_accesses, find_enum
from asc_ir.traversal import walk

_PIPE_NUMBERS = {name: number for number, name in enumerate(PIPES)}
_BARRIERS = {StringAttr(f"PIPE_{name}"): number for name, number in _PIPE_NUMBERS.items()}
_IN_L1 = types.object_type("TBuf", "A1")
_PIPES_OF_OPS: Mapping[type, str | None] = {
    VerbatimOp: None,
    VfCallOp: "V",
    ReadOp: "S",
    WriteOp: "S",
}
_UNKNOWN = _PIPE_NUMBERS["ALL"]


@dataclass(frozen=True)
class InsertSync(ModulePass):
    """Adds the flags and barriers that order every dependence between pipes, and no others."""

    name = "insert-sync"

    has_split_cores: bool = False
    """No path of the kernel has calls of both kinds of core, so a cube's pipes get flags too."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            for flag in calls_named(kernel, "set_flag", "wait_flag"):
                Rewriter.erase_op(flag)
            pipe, steps = hoisted_pipe(kernel), _Steps(kernel, self.has_split_cores)
            for waiter, flags in plan_flags(kernel.body.block, functools.cache(steps.of)).items():
                for source, target in flags:
                    _insert(Emitter(waiter), PIPES[source], PIPES[target], pipe)
            for each in walk(kernel):
                _lower_marker(each)


def _lower_marker(op: Operation) -> None:
    if isinstance(op, TogetherOp):
        Rewriter.inline_block(op.body.block, InsertPoint.before(op))
        Rewriter.erase_op(op)
    elif isinstance(op, HandoverOp):
        key = "wait_flag" if isinstance(op, AcquireOp) else "set_flag"
        Emitter(op).call(key, op.flag, event=f"{op.source.data}_{op.target.data}")
        Rewriter.erase_op(op)


def _insert(emitter: Emitter, source: str, target: str, pipe: Operation | None) -> None:
    event = f"{source}_{target}"
    if source == target or event not in (find_enum("HardEvent") or ()):
        emitter.call("pipe_barrier", pipe=f"PIPE_{source if source == target else 'ALL'}")
        return
    if pipe:  # Its queues may be holding some ids.
        number = emitter.call("tpipe.fetch_event_id_constant", *pipe.results, evt=event)
        number.name_hint = event.lower().replace("_", "_to_")
    else:
        number = emitter.value(0)
    emitter.call("set_flag", number, event=event)
    emitter.call("wait_flag", number, event=event)


class _Steps:
    """What each op of a kernel does to its memory."""

    def __init__(self, kernel: FuncOp, has_split_cores: bool) -> None:
        self._extents = find_extents(kernel)
        self._cells, count = _cells(set().union(*self._extents.values()))
        self._hidden_scratch, self._count = 1 << count, count + 1
        self._has_split_cores = has_split_cores

    def of(self, op: Operation) -> Step | None:
        if isinstance(op, HandoverOp):
            return self._handover(op)
        if isinstance(op, TogetherOp):
            parts = [step for each in walk(op.body) if (step := self._call(each))]
            return functools.reduce(_joined, parts) if parts else None
        if isinstance(op, ApiOp) and op.key == "pipe_barrier":
            held = op.attributes["pipe"]
            return Step(_BARRIERS[held]) if held in _BARRIERS else None
        return self._call(op)

    def _handover(self, op: HandoverOp) -> Step:
        cells = 0
        for extent in (each for buffer in op.buffers for each in self._extents[buffer]):
            cells |= self._cells[extent]
        source, target = _PIPE_NUMBERS[op.source.data], _PIPE_NUMBERS[op.target.data]
        if isinstance(op, AcquireOp):
            return Step(target, 0, cells << self._count | cells, waits_for=source)
        return Step(source, 0, cells << self._count | cells, is_signal=True)

    def _call(self, op: Operation) -> Step | None:
        if not isinstance(op, ApiOp) and type(op) not in _PIPES_OF_OPS:
            return None
        is_high_level = isinstance(op, ApiOp) and op.key.startswith("adv.")
        reads = writes = 0
        name = find_accesses(op.key).pipe if isinstance(op, ApiOp) else _PIPES_OF_OPS[type(op)]
        for extent, is_written in _touched(op, self._extents):
            reads |= 0 if is_written else self._cells[extent]
            writes |= self._cells[extent] if is_written else 0
            if extent.is_cube and not self._has_split_cores:
                name = "ALL"
            elif is_written and name == "MTE1" and getattr(extent.base, "type", None) == _IN_L1:
                name = "MTE2"  # Such as `fill`: only that pipe writes L1.
        if not reads | writes:
            return None
        writes |= self._hidden_scratch if is_high_level and name == "V" else 0
        pipe, count = _PIPE_NUMBERS.get(name or "", _UNKNOWN), self._count
        return Step(pipe, reads << count | writes, writes << count | writes | reads)


def _joined(first: Step, second: Step) -> Step:
    return Step(first.pipe, first.accesses | second.accesses, first.conflicts | second.conflicts)


def _touched(
    op: Operation, extents: Mapping[SSAValue, Set[Extent]]
) -> Iterator[tuple[Extent, bool]]:
    """A call that has a pipe is taken to write the operands of which the catalog says nothing."""
    if not isinstance(op, ApiOp):
        writes = not isinstance(op, ReadOp)
        yield from ((extent, writes) for each in op.operands for extent in extents.get(each, ()))
        return
    accesses = find_accesses(op.key)
    for name, operand in op.named_operands.items():
        if name in accesses.writes or accesses.pipe:
            yield from (
                (each, accesses.writes.get(name, True)) for each in extents.get(operand, ())
            )


def _cells(extents: Iterable[Extent]) -> tuple[dict[Extent, int], int]:
    """Cuts each base at its extents' ends. Gives each extent's cells as bits, and their number."""
    by_base = defaultdict(list)
    for extent in extents:
        by_base[extent.base].append(extent)
    bits, count = {}, 0
    for group in by_base.values():
        ends = sorted({end for each in group for end in each.span or ()})
        rank = {end: number for number, end in enumerate(ends)}
        size = max(len(ends), 1)
        for extent in group:
            first, after = (rank[end] for end in extent.span) if extent.span else (0, size)
            bits[extent] = ((1 << after) - (1 << first)) << count
        count += size
    return bits, count
