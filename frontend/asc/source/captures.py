"""Records each Python value that a compilation reads, and later checks that none has changed.

A record is a step from an earlier record: a global of a function, an attribute of an object, and
so on, back to the kernel and its constant arguments. The steps hold no object, so they can be
stored beside a cached kernel and walked again by another process.
"""

from __future__ import annotations

import builtins
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from asc.source.descriptions import describe, is_composite, is_data, is_frozen, is_ours, parts
from asc.source.function import SourceFunction


class Guard(NamedTuple):
    step: str
    parent: int
    key: Any
    description: str
    same_as: int
    """The first record that gave this very object, or -1. Later steps start from that one."""


class Replay(NamedTuple):
    """A call of ordinary Python that was made at compile time, and is made again at each launch."""

    function: Callable[..., Any]
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    description: str
    result: Any
    """It is kept alive, since its description may hold its identity."""


def _python_function(function: SourceFunction | FunctionType) -> FunctionType:
    return function.fn if isinstance(function, SourceFunction) else function


def _global(function: SourceFunction | FunctionType, name: str) -> Any:
    names = _python_function(function).__globals__
    return names[name] if name in names else vars(builtins)[name]


def _cell(function: SourceFunction | FunctionType, name: str) -> Any:
    fn = _python_function(function)
    return (fn.__closure__ or ())[fn.__code__.co_freevars.index(name)].cell_contents


@functools.lru_cache(maxsize=1024)
def _source(function: FunctionType, code: CodeType) -> SourceFunction:
    """A plain function's text. A notebook's reloader gives the same function new code."""
    return SourceFunction(function)


def _objects_in(value: object) -> Iterator[Any]:
    """What a composite holds that its description does not cover."""
    for part in parts(value):
        if is_composite(part):
            yield from _objects_in(part)
        elif not is_data(part) and not is_ours(part):
            yield part


_STEPS: Mapping[str, Callable[[Any, Any], Any]] = {
    "global": _global,
    "cell": _cell,
    "defaults": lambda function, name: getattr(_python_function(function), name),
    "source": lambda function, name: _source(function, getattr(function, name)),
    "attribute": getattr,
    "part": lambda composite, index: list(_objects_in(composite))[index],
}


class Captures:
    """What one specialisation of a kernel depends on."""

    def __init__(self, guards: Sequence[Guard] = ()) -> None:
        self._reset(guards)

    def _reset(self, guards: Sequence[Guard]) -> None:
        self.guards = list(guards)
        self.replays: list[Replay] = []
        self.is_complete = True
        """False once Python has run whose reads are not known. Then nothing can be reused."""
        self.values: list[Any] = [_UNSEEN] * len(self.guards)
        """What each guard found when it was last checked."""
        self._frozen = [False] * len(self.guards)
        self._indices: dict[int, int] = {}
        self._read: dict[tuple[str, int, Any], Any] = {}

    @classmethod
    def starting_from(cls, roots: Sequence[Any]) -> Captures:
        """`roots` are the kernel and its constant arguments."""
        captures = cls()
        captures._start(roots)
        return captures

    def start_again(self) -> None:
        """Forgets all but the roots."""
        pairs = zip(self.guards, self.values, strict=True)
        self._start([value for guard, value in pairs if guard.step == "root"])

    def _start(self, roots: Sequence[Any]) -> None:
        self._reset(())
        for index, root in enumerate(roots):
            self._add("root", -1, index, root)

    def read(self, step: str, parent: Any, key: str) -> Any:
        """Takes a step from a value that came from outside the kernel, and guards it."""
        index = self.index_of(parent)
        if (step, index, key) not in self._read:
            value = self._read[step, index, key] = _STEPS[step](parent, key)
            self._add(step, index, key, value)
        return self._read[step, index, key]

    def index_of(self, value: object) -> int:
        """The guard that gives an object. One that no step led to is held by a guard of its own."""
        if id(value) not in self._indices:
            self._indices[id(value)] = len(self.guards)
            self._add("held", -1, value, value)
        return self._indices[id(value)]

    @property
    def can_be_stored(self) -> bool:
        """Whether another process could check the guards."""
        is_held = any(guard.step == "held" for guard in self.guards)
        return self.is_complete and not self.replays and not is_held

    def _add(self, step: str, parent: int, key: Any, value: Any) -> None:
        index = len(self.guards)
        has_identity = not (is_data(value) or is_ours(value))
        first = self._indices.setdefault(id(value), index) if has_identity else index
        same_as = first if first != index and not is_composite(value) else -1
        self.guards.append(Guard(step, parent, key, describe(value), same_as))
        self.values.append(value)
        self._frozen.append(is_frozen(value))
        for position, part in enumerate(_objects_in(value)):
            self._add("part", index, position, part)

    def still_hold(self, roots: Sequence[Any]) -> bool:
        """Whether compiling again would read the same. This runs at every launch."""
        if not self.is_complete:
            return False
        seen, frozen = self.values, self._frozen
        values: list[Any] = []
        unchanged = True
        try:
            for index, (step, parent, key, description, same_as) in enumerate(self.guards):
                if parent >= 0:
                    value = _STEPS[step](values[parent], key)
                else:
                    value = roots[key] if step == "root" else key
                if value is not seen[index] or not frozen[index]:
                    unchanged = unchanged and value is seen[index]
                    if describe(value) != description or self._was_replayed(value, seen[index]):
                        return False
                if same_as >= 0 and value is not values[same_as]:
                    return False
                values.append(value)
            for function, args, kwargs, description, _ in self.replays:
                if describe(function(*args, **kwargs), deep=True) != description:
                    return False
        except Exception:  # A name or an attribute has gone. Compiling will say which.
            return False
        if not unchanged:
            self.values, self._frozen = values, [is_frozen(each) for each in values]
        return True

    def _was_replayed(self, value: object, before: object) -> bool:
        """A replay holds the objects that it was first made with, so none may be replaced."""
        return (
            bool(self.replays)
            and value is not before
            and not (is_data(value) or is_composite(value))
        )


_UNSEEN = object()
