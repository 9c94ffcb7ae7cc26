"""Finds the methods of the author's classes that Python's operators and builtins would call."""

import enum
import types
from collections.abc import Iterator, Sequence
from typing import Any

from asc.source.descriptions import ATOMS, is_composite, is_ours, parts
from asc.source.function import SourceFunction

_ARITHMETIC = "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul".split()
_MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq"}
_REFLECTED = {name: f"r{name}" for name in _ARITHMETIC} | _MIRRORED
_DIRECT = frozenset(
    (*_REFLECTED, *"neg pos invert abs bool len getitem setitem contains iter".split())
)
_ALL = [
    f"__{name}__"
    for name in {*_DIRECT, *_REFLECTED.values(), *"ne index next reversed getattr".split()}
]


def is_authored(member: object) -> bool:
    """Whether it is a function that has source text, which a dataclass's own methods lack."""
    return isinstance(member, SourceFunction) or (
        isinstance(member, types.FunctionType) and member.__code__.co_filename != "<string>"
    )


def defines(value: object, method: str) -> bool:
    """Whether the author has written this method for a value's class."""
    cls = type(value)
    is_library = cls in ATOMS or is_ours(cls) or isinstance(value, enum.Enum | SourceFunction)
    return not is_library and is_authored(getattr(cls, method, None))


def candidates(operation: str, args: Sequence[Any]) -> Iterator[tuple[str, list[Any]]]:
    """The authored methods that an operator tries in turn, each with its arguments."""
    name = operation.rstrip("_")
    if name in _DIRECT and args and defines(args[0], f"__{name}__"):
        yield f"__{name}__", [*args]
    if name in _REFLECTED and len(args) == 2 and defines(args[1], f"__{_REFLECTED[name]}__"):
        yield f"__{_REFLECTED[name]}__", [args[1], args[0]]


def has_any(value: object, *, deep: bool) -> bool:
    """Whether a builtin that is given this value might run the author's code."""
    cls = type(value)
    if cls in ATOMS or is_ours(cls):
        return False
    if cls.__module__ != "builtins" and any(defines(value, each) for each in _ALL):
        return True
    return deep and is_composite(value) and any(has_any(p, deep=True) for p in parts(value))
