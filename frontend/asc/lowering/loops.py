"""Lowers loops. `range` and `while` become loops of the kernel, and anything else is unrolled."""

import ast
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from xdsl.ir import Block, Operation, SSAValue

from asc.errors import Refusal
from asc.language.core.dtype import bool_, int64, uint64
from asc.language.core.ir_value import PlainValue
from asc.lowering import python_calls
from asc.lowering.arithmetic import promoted
from asc.lowering.assignment import assign
from asc.lowering.compilation import Rule
from asc.lowering.constructs import Construct, lower_construct
from asc.lowering.conversions import Number, convert, why_not_integer
from asc.lowering.expressions import condition
from asc.lowering.frame import Environment, Frame, plain
from asc.lowering.jumps import LoopTarget, Target, lower_with_exit
from asc.lowering.liveness import Loop
from asc_ir import types
from asc_ir.names import set_name
from asc_ir.ops.control import BreakOp, ContinueOp, ForOp, WhileOp, YieldOp


@dataclass(frozen=True, eq=False)
class RunTimeRange:
    """A `range` whose bounds are not all constants, so its items cannot be unrolled."""

    start: Number
    stop: Number
    step: Number

    def _refuse(self, *_: object) -> Any:
        raise Refusal(
            "a range with run-time bounds can only be looped over by a `for` statement. Write"
            " the loop out, or annotate the bounds with asc.ConstExpr."
        )

    __iter__ = __len__ = __getitem__ = __reversed__ = __contains__ = __bool__ = _refuse


@dataclass(frozen=True, eq=False)
class Enumerated:
    """`enumerate` of a run-time range, which can only stand in a `for` statement."""

    span: RunTimeRange
    first: Number

    def __iter__(self) -> Any:
        raise Refusal("enumerate() of a run-time range must stand right after `for ... in`.")


def make_range(frame: Frame, *bounds: Any) -> RunTimeRange:
    if not 1 <= len(bounds) <= 3:
        raise TypeError(f"range expected 1 to 3 arguments, got {len(bounds)}")
    for position, bound in enumerate(bounds):
        if reason := why_not_integer(bound):
            raise Refusal(f"a bound of a range {reason}.", position)
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    return frame.compilation.born(RunTimeRange(start, stop, step))


class _Lowered(NamedTuple):
    """The makings of a loop's op, and the paths on which the loop ends by itself."""

    op_class: type[Operation]
    operands: Sequence[SSAValue]
    blocks: Sequence[Block]
    ends: list[Environment]


@contextmanager
def _within(frame: Frame, broken: Target, continued: Target, *, run_time: bool) -> Iterator[None]:
    frame.loops.append((broken, continued))
    frame.builder.loop_depth += run_time
    try:
        yield
    finally:
        frame.builder.loop_depth -= run_time
        frame.loops.pop()


def _has_jump(body: Sequence[ast.stmt], jump: type[ast.stmt]) -> bool:
    """Whether a loop's body has a `break`, or a `continue`, of its own."""
    return any(
        isinstance(node, jump)
        or (isinstance(node, ast.If) and _has_jump(node.body, jump))
        or (isinstance(node, ast.If | Loop) and _has_jump(node.orelse, jump))
        for node in body
    )


def _run_time_loop(
    frame: Frame, node: Loop, lower: Callable[[Construct, Target], _Lowered]
) -> None:
    liveness = frame.liveness

    def lower_loop(past_else: Target | None) -> None:
        def attempt(construct: Construct) -> None:
            construct.start_loop()
            own_end = LoopTarget(BreakOp)
            op_class, operands, blocks, ends = lower(construct, past_else or own_end)
            construct.join([*ends, *own_end.environments], after_loop=True)
            frame.builder.add(op_class, operands, blocks=blocks)

        lower_construct(frame, node, liveness.assigned(node), liveness.around(node), attempt)
        frame.run(node.orelse)

    if node.orelse and _has_jump(node.body, ast.Break):
        frame.scoped.add((node, "break"))
        lower_with_exit(frame, node, "break", lower_loop)
    else:
        lower_loop(None)


def _turn(frame: Frame, node: Loop, construct: Construct, broken: Target) -> list[Environment]:
    """Lowers the body of a run-time loop, and gives the paths that go round again."""
    continued = LoopTarget(ContinueOp)
    with _within(frame, broken, continued, run_time=True):
        end = frame.run(node.body)
    ends = continued.environments + ([] if end is None else [end])
    frame.builder.line = node.lineno
    construct.check_turns(ends, frame.liveness.carried(node))
    return ends


def _for(frame: Frame, node: ast.For) -> None:
    iterable = frame.evaluate(node.iter)
    if isinstance(iterable, range) and not iterable:
        frame.run(node.orelse)
    elif isinstance(iterable, range | RunTimeRange):
        _count(frame, node, iterable)
    elif isinstance(iterable, Enumerated) and isinstance(node.iter, ast.Call):
        _count(frame, node, iterable.span, iterable.first)
    else:
        _unroll(frame, node, iterable)


def _count(
    frame: Frame, node: ast.For, span: range | RunTimeRange, first: Number | None = None
) -> None:
    """With `first`, each item comes with its number, counted from that."""
    builder, numbers = frame.builder, (span.start, span.stop, span.step)
    if isinstance(span.step, int) and span.step == 0:
        raise ValueError("range() arg 3 must not be zero")
    dtype = int64 if promoted(*numbers) is uint64 else promoted(*numbers)
    bounds = [convert(builder, each, dtype) for each in numbers]

    def lower(construct: Construct, broken: Target) -> _Lowered:
        with builder.new_block(types.SCALAR_TYPES[dtype.name]) as body:
            if isinstance(node.target, ast.Name):
                set_name(body.args[0], "i" if node.target.id == "_" else node.target.id)
            item: Any = PlainValue._wrap(body.args[0], (dtype,))
            if first is not None:
                item = (item - span.start) // span.step + first, item
            assign(frame, node.target, item)
            ends = _turn(frame, node, construct, broken)
        may_be_empty = isinstance(span, RunTimeRange)
        return _Lowered(ForOp, bounds, [body], ends + [construct.before] * may_be_empty)

    _run_time_loop(frame, node, lower)


def _while(frame: Frame, node: ast.While) -> None:
    builder = frame.builder
    if frame.compilation.function_kind == "simd":
        raise Refusal("a SIMD vector function has no `while` loops. Loop over a range.")

    def lower(construct: Construct, broken: Target) -> _Lowered:
        with builder.new_block() as header:
            builder.loop_depth += 1
            test = condition(frame, node.test)
            builder.loop_depth -= 1
            builder.add(YieldOp, [convert(builder, test, bool_)])
        tested = dict(frame.environment)
        with builder.new_block() as body:
            ends = [] if test is False else _turn(frame, node, construct, broken)
        # A name that only the body sets is unset at the first test, and set at the later ones.
        in_test = frame.liveness.assigned(node.test)
        later = [end | {name: tested[name] for name in in_test} for end in ends]
        return _Lowered(WhileOp, (), [header, body], [] if test is True else [tested, *later])

    _run_time_loop(frame, node, lower)


class _Items:
    """The items of an unrolled loop, kept so that a second attempt can go through them again."""

    def __init__(self, frame: Frame, iterable: object) -> None:
        self._builder = frame.builder
        self._rest = python_calls.iterate(frame, iterable)
        self._taken: list[Any] = []
        self._made_ops = False

    def __iter__(self) -> Iterator[Any]:
        if self._made_ops:
            raise Refusal(
                "a loop that can end at run time cannot compute its items as it goes. Put them"
                " in a list first."
            )
        yield from self._taken
        last = self._builder.block.last_op
        for item in self._rest:
            self._made_ops |= self._builder.block.last_op is not last
            self._taken.append(item)
            yield item
            last = self._builder.block.last_op


def _unroll(frame: Frame, node: ast.For, iterable: object) -> None:
    compilation, items = frame.compilation, _Items(frame, iterable)
    can_continue = _has_jump(node.body, ast.Continue)

    def lower_turn(broken: Target, continued: Target) -> None:
        with _within(frame, broken, continued, run_time=False):
            frame.run(node.body)

    def lower_all(broken: Target) -> None:
        factor = compilation.unroll_factor
        try:
            for turn, item in enumerate(items):
                compilation.unroll_factor = factor * (
                    len(iterable) if isinstance(iterable, Sized) else 1
                )
                frame.turns[depth:] = [turn]
                assign(frame, node.target, plain(item))
                if can_continue:
                    lower_with_exit(frame, node, "continue", lambda end: lower_turn(broken, end))
                else:
                    lower_turn(broken, Target())
                if not frame.is_reachable:
                    return
        finally:
            compilation.unroll_factor = factor
            del frame.turns[depth:]
        frame.run(node.orelse)

    depth = len(frame.turns)
    if _has_jump(node.body, ast.Break):
        lower_with_exit(frame, node, "break", lower_all)
    else:
        lower_all(Target())


RULES: dict[type[ast.AST], Rule] = {ast.For: _for, ast.While: _while}
