"""Keeps `b = a` true of handles, although a C++ variable holds a copy of one.

A handle that is chosen at run time is copied. That cannot be observed unless one of the two is
changed afterwards (by `set_global_buffer`, say), so such a change is refused.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from asc.errors import Refusal
from asc.language.core.ir_value import Handle
from asc.lowering.builder import Builder

IN_CONTAINER = "a container"
"""The holder of a handle that a tuple, a list or some other Python object has."""


@dataclass(eq=False)
class Sharing:
    """What is known about one C++ object."""

    loop_depth: int
    is_variable: bool = False
    holders: set[Hashable] = field(default_factory=set)
    """The Python names that it has had."""
    is_copied: bool = False
    is_changed: bool = False
    is_changed_in_loop: bool = False


def handles_in(value: object) -> Iterator[Handle]:
    if isinstance(value, Handle):
        yield value
    elif isinstance(value, tuple | list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from handles_in(part)


def claim(builder: Builder, value: object, holder: Hashable) -> None:
    """Records that a name, or a container, now has the handles in a value."""
    for handle in handles_in(value):
        sharing: Sharing = handle._sharing
        sharing.holders.add(holder if handle is value else IN_CONTAINER)
        if sharing.is_variable and len(sharing.holders) > 1:
            _mark_copied(builder, sharing)


def copy_into(builder: Builder, source: Handle, target: Sharing) -> None:
    """Records that a handle is copied into a variable."""
    sharing: Sharing = source._sharing
    if sharing is not target and (sharing.is_copied or not sharing.holders <= target.holders):
        _mark_copied(builder, sharing)
        _mark_copied(builder, target)


def change(builder: Builder, handle: Handle) -> None:
    """Records that a handle itself, and not just the data that it views, is changed."""
    sharing: Sharing = handle._sharing
    if sharing.is_copied:
        raise _refusal()
    sharing.is_changed = True
    sharing.is_changed_in_loop |= builder.loop_depth > sharing.loop_depth


def _mark_copied(builder: Builder, sharing: Sharing) -> None:
    # A change earlier in a loop's body comes after this copy in the next turn.
    if sharing.is_changed_in_loop and builder.loop_depth > sharing.loop_depth:
        raise _refusal()
    sharing.is_copied = True


def _refusal() -> Refusal:
    return Refusal(
        "a tensor or struct that is chosen at run time, while it has another name too, cannot be"
        " changed afterwards. Change it before it is chosen, or inside each branch."
    )
