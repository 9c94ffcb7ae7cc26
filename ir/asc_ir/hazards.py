"""Chooses the flags that order every two accesses of a kernel which could meet.

Memory is cut into cells, and a set of accesses is an integer with a bit for the reads and a bit
for the writes of each cell. The state at a point of the kernel holds, for each two pipes, the
accesses of the first that the second does not yet come after. One forward walk adds a flag wherever
an op meets such an access, and a loop is walked until the state at its head holds for every turn.
"""

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from xdsl.ir import Block, Operation

from asc_ir.editing import constant_of
from asc_ir.ops import control

PIPES = ("S", "V", "MTE2", "MTE3", "MTE1", "M", "FIX", "ALL")
"""`ALL` stands for any other pipe, and for one that is not known. Only a full barrier orders it."""
_S, _ALL, _COUNT = PIPES.index("S"), PIPES.index("ALL"), len(PIPES)

State = tuple[int, ...]
"""The item `first * len(PIPES) + second` has the accesses of the first that the second may pass."""
_QUIET: State = (0,) * _COUNT**2
_MOST_REFINEMENTS = 2


class Step(NamedTuple):
    """What one op does. With no conflicts, it is a barrier of its pipe."""

    pipe: int
    accesses: int = 0
    conflicts: int = 0
    """The accesses that must be over before it starts."""
    is_signal: bool = False
    """It sets a flag, which by itself comes after all that its own pipe has been given."""
    waits_for: int | None = None
    """It waits for this pipe's flag, which says that the conflicts are over."""


Flag = tuple[int, int]
Plan = dict[Operation, tuple[Flag, ...]]
"""The flags that go in front of ops. One from a pipe to itself is a barrier."""
_Exits = dict[Hashable, State]
"""The state on each way out of a region: its end, a kind of jump, or the label of a scope."""
_END = None


def plan_flags(body: Block, step_of: Callable[[Operation], Step | None]) -> Plan:
    plan: Plan = {}
    _Planner(step_of).block(body, _QUIET, plan)
    return plan


def _after_flag(state: State, flag: Flag) -> State:
    source, target = flag
    if _ALL in flag:
        return _QUIET
    new = list(state)
    # The scalar unit issues every instruction, so all pipes come after what it has waited for.
    for waiter in range(_COUNT) if target == _S else (target,):
        for pipe in range(_COUNT):
            if pipe == source:
                new[pipe * _COUNT + waiter] = 0
            else:
                new[pipe * _COUNT + waiter] &= state[pipe * _COUNT + source]
    return tuple(new)


def _unordered(state: State, step: Step) -> list[int]:
    pipes = (pipe for pipe in range(_COUNT) if not (step.is_signal and pipe == step.pipe))
    return [pipe for pipe in pipes if state[pipe * _COUNT + step.pipe] & step.conflicts]


def _take(state: State, step: Step) -> tuple[State, tuple[Flag, ...]]:
    """The fewest flags that make a step safe, and the state after it."""
    if step.waits_for is not None:
        ordered = _after_flag(state, (step.waits_for, step.pipe))
        return tuple(a & ~step.conflicts | b for a, b in zip(state, ordered, strict=True)), ()
    if not step.conflicts:
        return _after_flag(state, (step.pipe, step.pipe)), ()
    sources = _unordered(state, step)
    choices = (each for n in range(len(sources) + 1) for each in itertools.combinations(sources, n))
    for chosen in choices:
        flags, after = tuple((source, step.pipe) for source in chosen), state
        for flag in flags:
            after = _after_flag(after, flag)
        if not _unordered(after, step):
            break
    new = list(after)
    for waiter in range(_COUNT):
        if not step.pipe == waiter == _S:
            new[step.pipe * _COUNT + waiter] |= step.accesses
    return tuple(new), flags


def _union(states: Iterable[State | None]) -> State | None:
    result = None
    for state in filter(None, states):
        result = tuple(map(operator.or_, result, state)) if result else state
    return result


def _merge(exits: _Exits, way: Hashable, *states: State | None) -> None:
    if merged := _union((exits.get(way), *states)):
        exits[way] = merged


def _surely_runs(loop: Operation) -> bool:
    bounds = [each for each in map(constant_of, loop.operands) if each is not None]
    return len(bounds) == len(loop.operands) > 0 and bool(bounds[2]) and bool(range(*bounds))


class _Planner:
    def __init__(self, step_of: Callable[[Operation], Step | None]) -> None:
        self._step_of = step_of
        self._loops: dict[tuple[Operation, State], tuple[_Exits, Plan]] = {}

    def block(self, block: Block, entry: State, plan: Plan) -> _Exits:
        exits: _Exits = {}
        state = entry
        for op in block.ops:
            if step := self._step_of(op):
                state, flags = _take(state, step)
                if flags:
                    plan[op] = flags
            elif op.regions:
                inner = self._regions(op, state, plan)
                for way in inner.keys() - {_END}:
                    _merge(exits, way, inner[way])
                if _END not in inner:
                    return exits
                state = inner[_END]
            elif isinstance(op, control.BreakOp | control.ContinueOp | control.ReturnOp):
                _merge(exits, type(op), state)
                return exits
            elif isinstance(op, control.ExitOp):
                _merge(exits, op.label, state)
                return exits
        return exits | {_END: state}

    def _regions(self, op: Operation, entry: State, plan: Plan) -> _Exits:
        exits: _Exits = {}
        if isinstance(op, control.LoopOp):
            if (op, entry) not in self._loops:
                self._loops[op, entry] = self._loop(op, entry)
            exits, own = self._loops[op, entry]
            plan.update(own)
            return exits
        for region in op.regions:
            for way, state in self.block(region.block, entry, plan).items():
                is_own = isinstance(op, control.ScopeOp) and way == op.label
                _merge(exits, _END if is_own else way, state)
        return exits

    def _loop(self, loop: control.LoopOp, entry: State) -> tuple[_Exits, Plan]:
        head = entry
        while True:
            exits, plan, again = self._turn(loop, head)
            if (wider := _union((head, again)) or head) == head:
                break
            head = wider
        # The earlier walks had fewer flags, and may have left more at the head than can be there.
        for _ in range(_MOST_REFINEMENTS):
            if (narrower := _union((entry, again)) or entry) == head:
                break
            turn = self._turn(loop, narrower)
            if _union((narrower, turn[2])) != narrower:
                break
            head, (exits, plan, again) = narrower, turn
        return exits, plan

    def _turn(self, loop: control.LoopOp, head: State) -> tuple[_Exits, Plan, State | None]:
        """Walks a loop's body once. The last result is the state on the way back to its head."""
        plan: Plan = {}
        if isinstance(loop, control.WhileOp):
            head = self.block(loop.test.block, head, plan)[_END]
        exits = self.block(loop.body.block, head, plan)
        again = _union((exits.pop(_END, None), exits.pop(control.ContinueOp, None)))
        _merge(exits, _END, exits.pop(control.BreakOp, None), again if _surely_runs(loop) else head)
        return exits, plan, again
