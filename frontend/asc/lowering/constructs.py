"""Joins what the paths through a run-time branch or loop have assigned.

A name that is assigned inside, and read outside or in a later turn, is pinned to a C++ variable
declared just before. Its type is that of the first value stored. If a wider one follows, the
construct is lowered again with the wider type from the start.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence, Set
from typing import TYPE_CHECKING, Any

from asc.errors import Refusal
from asc.language.core.dtype import bool_
from asc.language.core.ir_value import IRValue
from asc.lowering import layouts
from asc.lowering.builder import Unwind
from asc.lowering.conversions import describe
from asc.lowering.layouts import Fixed, Layout
from asc.lowering.records import InnerRecord
from asc.lowering.variables import UNKNOWN, Storage, Stored, Unusable, declare
from asc.source.descriptions import parts
from asc_ir import types
from asc_ir.ops.memory import StoreOp

if TYPE_CHECKING:
    from asc.lowering.compilation import Compilation
    from asc.lowering.frame import Environment, Frame

_UNSET = Unusable("has no value here", is_unset=True)


def is_constant(compilation: Compilation, value: object) -> bool:
    """Whether an object that is no container means the same in every scope of the C++."""
    if isinstance(value, IRValue | InnerRecord) or compilation.is_born(value):
        return False
    # A bound method holds its object, and a slice its bounds.
    return all(is_constant(compilation, each) for each in parts(value))


def storable_layout(compilation: Compilation, value: object) -> Layout | None:
    layout = layouts.loosen(layouts.layout_of(value), layouts.can_vary)
    rest = (each.value for each in layouts.flatten(layout) if isinstance(each, Fixed))
    return layout if all(is_constant(compilation, each) for each in rest) else None


def _is_unset(binding: object) -> bool:
    return isinstance(binding, Unusable) and binding.is_unset


class Pin:
    """One name's variable, for as long as the outermost construct that needs it is open."""

    def __init__(self, construct: Construct, name: str) -> None:
        self.storage: Storage | None = None
        self._construct = construct
        self._frame = construct.frame
        self._name = name
        self._key = construct.key, name

    def accept(self, value: object) -> Storage | None:
        """The storage, if it can hold this value."""
        layout = storable_layout(self._frame.compilation, value)
        current = self.storage.layout if self.storage else self._frame.widened.get(self._key)
        if layout and current:
            layout = layouts.join(current, layout)
        if layout is None:
            return None
        if self.storage is None:
            self.storage = self._declare(layout)
        elif layout != current:
            self._frame.widened[self._key] = layout
            raise Unwind(self._construct)
        self._frame.compilation.freeze(value)
        return self.storage

    def require_flag(self) -> None:
        if self.storage and self.storage.is_set is None:
            self._frame.flagged.add(self._key)
            raise Unwind(self._construct)

    def _declare(self, layout: Layout) -> Storage:
        frame, construct, builder = self._frame, self._construct, self._frame.builder
        before = construct.before.get(self._name)
        earlier = before.storage if isinstance(before, Stored) else None
        flag = earlier.is_set if earlier else None
        needs_flag = self._key in frame.flagged and flag is None
        if earlier and earlier.layout == layout and not needs_flag:
            return earlier
        with builder.at_end_of(construct.block):
            holder = frame, self._name
            storage = Storage(builder, layout, self._name, holder, construct.loop_depth)
            storage.is_set = flag
            if needs_flag:
                storage.is_set = declare(builder, types.BOOL, f"has_{self._name}")
        return storage


class Construct:
    """One attempt at lowering a statement that has run-time regions."""

    def __init__(self, frame: Frame, key: object, assigned: Set[str], live: Set[str]) -> None:
        self.frame = frame
        self.key = key, tuple(frame.turns)
        self.block = frame.builder.block
        self.loop_depth = frame.builder.loop_depth
        self.before: Environment = dict(frame.environment)
        self._assigned = sorted(assigned)
        self._live = live

    def _pin(self, name: str) -> Pin | None:
        return self.frame.pins.get(name) if name in self._live else None

    def _settle(self, name: str, pin: Pin) -> Stored | None:
        """Makes the variable hold, before the construct, the value that the name had there."""
        builder, before = self.frame.builder, self.before[name]
        if isinstance(before, Unusable):
            return None
        value, may_be_unset = before, isinstance(before, Stored) and before.may_be_unset
        if isinstance(before, Stored):
            if before.storage is pin.storage:
                return before
            with builder.at_end_of(self.block):
                value = before.storage.load(builder) if before.known is UNKNOWN else before.known
        storage = pin.accept(value)
        if storage is None:
            return None
        if not (isinstance(before, Stored) and before.storage is storage):
            storage.initialize(builder, value, self.block)
            if storage.is_set and not may_be_unset:
                with builder.at_end_of(self.block):
                    builder.add(StoreOp, [storage.is_set, builder.number(True, bool_)])
        return Stored(storage, may_be_unset=may_be_unset)

    def start_loop(self) -> None:
        """Gives each name the binding that it has at the start of any turn."""
        environment = self.frame.environment
        for name in self._assigned:
            pin, before = self._pin(name), self.before.get(name, _UNSET)
            if pin is None or _is_unset(before):
                reason = "may have no value yet in this turn of the loop. Set it before the loop"
                environment[name] = Unusable(reason, _is_unset(before))
            elif stored := self._settle(name, pin):
                environment[name] = Stored(stored.storage, may_be_unset=stored.may_be_unset)
        self.before = dict(environment)

    def check_turns(self, ends: Sequence[Environment], carried: Set[str]) -> None:
        """Checks that what one turn leaves is what the next turn was lowered to expect."""
        for name in filter(carried.__contains__, self._assigned):
            start = self.before[name]
            for end in (each.get(name, _UNSET) for each in ends):
                if end is start or isinstance(start, Unusable):
                    continue
                if isinstance(end, Unusable):
                    raise Refusal(f"in the next turn of this loop, '{name}' {end.reason}.")
                stays = isinstance(start, Stored) and isinstance(end, Stored)
                if not (stays and end.storage is start.storage):
                    raise Refusal(f"in this loop, '{name}' {self._conflict([start, end])}.")

    def join(self, paths: Iterable[Environment | None], *, after_loop: bool = False) -> None:
        """Continues from where several paths meet. A path that never gets there is None."""
        arrivals = [each for each in paths if each is not None]
        if not arrivals:
            self.frame.stop()
            return
        joined = dict(self.before)
        for name in self._assigned:
            bindings = [each.get(name, _UNSET) for each in arrivals]
            if any(each is not self.before.get(name, _UNSET) for each in bindings):
                joined[name] = self._join_name(name, bindings, after_loop)
        self.frame.resume(joined)

    def _join_name(self, name: str, bindings: list[Any], after_loop: bool) -> object:
        pin, before = self._pin(name), self.before.get(name, _UNSET)
        if pin is None:
            return Unusable("was last set inside a run-time branch or loop. Set it again here")
        unset = any(map(_is_unset, bindings))
        bindings = [each for each in bindings if not _is_unset(each)]
        if unset and not (after_loop and bindings):
            return Unusable(
                "is not set on every path that leads here. Give it a value before the branch",
                is_unset=True,
            )
        if problem := next((each for each in bindings if isinstance(each, Unusable)), None):
            return problem
        if any(each is before for each in bindings) and (settled := self._settle(name, pin)):
            bindings = [settled if each is before else each for each in bindings]
        if not all(isinstance(each, Stored) and each.storage is pin.storage for each in bindings):
            return Unusable(self._conflict(bindings))
        if unset:
            pin.require_flag()
        may_be_unset = unset or any(each.may_be_unset for each in bindings)
        known = UNKNOWN if may_be_unset else self._shared_constant(bindings)
        return Stored(bindings[0].storage, known, may_be_unset)

    @staticmethod
    def _shared_constant(bindings: list[Stored]) -> object:
        distinct = {layouts.layout_of(each.known) for each in bindings}
        is_shared = len(distinct) == 1 and not layouts.leaves(*distinct)
        return bindings[0].known if is_shared else UNKNOWN

    def _conflict(self, bindings: Iterable[object]) -> str:
        builder = self.frame.builder
        with builder.new_block() as scratch:  # Loaded only to be described.
            values = [b.storage.load(builder) if isinstance(b, Stored) else b for b in bindings]
        scratch.drop_all_references()
        return conflict(values)


def conflict(values: Iterable[object]) -> str:
    """Why one C++ variable cannot hold these."""
    kinds = list(dict.fromkeys(map(describe, values)))
    if len(kinds) > 1:
        return (
            f"is {kinds[0]} on one run-time path and {kinds[1]} on another. Give it one type on"
            " all paths, or make the condition a constant"
        )
    return (
        f"is {kinds[0]} that depends on a run-time condition. Only numbers, addresses, tensors,"
        " structs and tuples of them can. Use it inside each branch"
    )


def lower_construct(
    frame: Frame,
    key: ast.AST | tuple[ast.AST, str],
    assigned: Set[str],
    live: Set[str],
    lower: Callable[[Construct], None],
) -> None:
    """Calls `lower` until an attempt needs no wider variable. It must end with a `join`."""
    environment, outer_pins = frame.environment, frame.pins
    frame.compilation.is_conditional = True
    try:
        while True:
            frame.resume(dict(environment))
            construct = Construct(frame, key, assigned, live)
            frame.pins = {name: Pin(construct, name) for name in assigned & live} | outer_pins
            if frame.builder.attempt(construct, lambda: lower(construct)):  # noqa: B023
                return
    finally:
        frame.pins = outer_pins
