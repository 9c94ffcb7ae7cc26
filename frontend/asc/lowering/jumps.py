"""The places that `break`, `continue` and `return` go to."""

from __future__ import annotations

import ast
from collections.abc import Callable, Set
from typing import TYPE_CHECKING, Any, NamedTuple

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Block, Operation

from asc.lowering.builder import Builder, Unwind
from asc.lowering.constructs import Construct, lower_construct
from asc_ir.ops.control import ExitOp, ScopeOp

if TYPE_CHECKING:
    from asc.lowering.frame import Environment, Frame


class Arrival(NamedTuple):
    """One path that jumps: its names, what it returns, and where it ends."""

    environment: Environment
    value: Any
    block: Block
    line: int


class Target:
    """Records the paths that jump to it. Their blocks are left open."""

    def __init__(self) -> None:
        self.arrivals: list[Arrival] = []

    def jump(self, frame: Frame, value: object = None) -> None:
        builder = frame.builder
        self.arrivals.append(Arrival(frame.stop(), value, builder.block, builder.line))
        builder.on_rollback(self.arrivals.pop)

    @property
    def environments(self) -> list[Environment]:
        return [each.environment for each in self.arrivals]


class LoopTarget(Target):
    """An end of a run-time loop, which C++ reaches with `break` or `continue`."""

    def __init__(self, op_class: type[Operation]) -> None:
        super().__init__()
        self._op_class = op_class

    def jump(self, frame: Frame, value: object = None) -> None:
        frame.builder.add(self._op_class)
        super().jump(frame, value)


class StaticTarget(Target):
    """The end of inlined or unrolled code. It takes only a jump that is certain to happen."""

    def __init__(self, block: Block) -> None:
        super().__init__()
        self._block = block

    def jump(self, frame: Frame, value: object = None) -> None:
        if frame.builder.block is not self._block:
            raise Unwind(self)
        super().jump(frame, value)


def close_scope(builder: Builder, target: Target, body: Block, label: str) -> None:
    """Adds the scope that a target is the end of, and the exits that lead there."""
    attributes = {"label": StringAttr(label)}
    for arrival in target.arrivals:
        if arrival.block is not body:
            with builder.at_end_of(arrival.block):
                builder.add(ExitOp, attributes=attributes)
    builder.add(ScopeOp, attributes=attributes, blocks=[body])


def lower_with_exit(
    frame: Frame, loop: ast.For | ast.While, word: str, lower: Callable[[Target], object]
) -> None:
    """Lowers a part of a loop that `word` can leave, where C++ has no loop to leave.

    If every jump is decided at compile time, nothing is added, and constants stay constants.
    """
    builder, key = frame.builder, (loop, word)
    if key not in frame.scoped:
        certain, before = StaticTarget(builder.block), dict(frame.environment)
        if builder.attempt(certain, lambda: lower(certain)):
            if certain.arrivals:
                frame.resume(certain.arrivals[0].environment)
            return
        frame.scoped.add(key)
        frame.resume(before)

    def lower_scope(construct: Construct) -> None:
        target = Target()
        with builder.new_block() as body:
            lower(target)
            end = frame.stop() if frame.is_reachable else None
        construct.join([*target.environments, end], after_loop=True)
        close_scope(builder, target, body, f"{word}_{loop.lineno - frame.source.first_line}")

    live: Set[str] = frame.liveness.around(loop)
    lower_construct(frame, key, frame.liveness.assigned(loop), live, lower_scope)
