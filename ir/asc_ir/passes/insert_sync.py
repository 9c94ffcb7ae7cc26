"""Replaces a kernel's own flags with those that its accesses to memory need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.aliases import Extent, find_extents
from asc_ir.editing import Inserter, calls_named, flat_kernels, hoisted_pipe
from asc_ir.hazards import PIPES, Step, plan_flags
from asc_ir.ops.api import ApiOp
from asc_ir.ops.verbatim import VerbatimOp
from asc_ir.tables import find_accesses

_PIPE_NUMBERS = {name: number for number, name in enumerate(PIPES)}
_BARRIERS = {StringAttr(f"PIPE_{name}"): number for name, number in _PIPE_NUMBERS.items()}
_UNKNOWN = _PIPE_NUMBERS["ALL"]


@dataclass(frozen=True)
class InsertSync(ModulePass):
    """Adds the flags and barriers that order every dependence between pipes, and no others."""

    name = "insert-sync"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            for flag in calls_named(kernel, "set_flag", "wait_flag"):
                Rewriter.erase_op(flag)
            pipe = hoisted_pipe(kernel)
            for waiter, flags in plan_flags(kernel.body.block, dict(_steps(kernel)).get).items():
                for source, target in flags:
                    _insert(Inserter(waiter), PIPES[source], PIPES[target], pipe)


def _insert(inserter: Inserter, source: str, target: str, pipe: Operation | None) -> None:
    if source == target or "ALL" in (source, target):
        inserter.call("pipe_barrier", pipe=f"PIPE_{source if source == target else 'ALL'}")
        return
    event = f"{source}_{target}"
    if pipe:  # Its queues may be holding some ids.
        fetch = inserter.call(
            "tpipe.fetch_event_id_constant", pipe.results, types.SCALAR_TYPES["int8"], evt=event
        )
        number: SSAValue = fetch.results[0]
        number.name_hint = event.lower().replace("_", "_to_")
    else:
        number = inserter.integer(0)
    inserter.call("set_flag", [number], event=event)
    inserter.call("wait_flag", [number], event=event)


def _steps(kernel: FuncOp) -> Iterator[tuple[Operation, Step]]:
    extents = find_extents(kernel)
    cells, count = _cells(set().union(*extents.values()))
    for op in kernel.walk():
        if isinstance(op, ApiOp) and op.key == "pipe_barrier":
            if (held := op.attributes["pipe"]) in _BARRIERS:
                yield op, Step(_BARRIERS[held])
        elif isinstance(op, ApiOp | VerbatimOp):
            reads = writes = 0
            pipe = (
                _PIPE_NUMBERS.get(find_accesses(op.key).pipe or "", _UNKNOWN)
                if isinstance(op, ApiOp)
                else _UNKNOWN
            )
            for extent, is_written in _touched(op, extents):
                reads |= 0 if is_written else cells[extent]
                writes |= cells[extent] if is_written else 0
                pipe = _UNKNOWN if extent.is_cube else pipe
            if reads | writes:
                yield op, Step(pipe, reads << count | writes, writes << count | writes | reads)


def _touched(
    op: ApiOp | VerbatimOp, extents: Mapping[SSAValue, Set[Extent]]
) -> Iterator[tuple[Extent, bool]]:
    """A call that has a pipe is taken to write the operands of which the catalog says nothing."""
    if isinstance(op, VerbatimOp):
        yield from ((extent, True) for each in op.operands for extent in extents.get(each, ()))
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
