"""The types that the catalog gives to parameters, their spelling, and the words that C++ keeps."""

from __future__ import annotations

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

from asc_catalog.scalars import SCALARS

QUALIFIERS = {
    "GM": "__gm__",
    "UB": "__ubuf__",
    "L1": "__cbuf__",
    "L0A": "__ca__",
    "L0B": "__cb__",
    "L0C": "__cc__",
    "FB": "__fbuf__",
}
"""The memories that C++ has pointers into, each with its qualifier."""
_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof union unsigned using virtual void
    volatile wchar_t while xor xor_eq
"""
KEYWORDS = frozenset(_KEYWORDS.split())
"""Those of C and C++, which no name in generated code may be."""
ADDRESSES = {
    "GlobalAddress": ("GM",),
    "AnyAddress": ("GM", "UB"),
    "EveryAddress": tuple(sorted(QUALIFIERS)),
    **{f"{memory}Address": (memory,) for memory in QUALIFIERS if memory != "GM"},
}
"""The types of addresses, each with the memories that it may point into."""


class Shape(Enum):
    """What sort of type it is."""

    SCALAR = "a scalar type, such as int32"
    VARIABLE = "a type variable, such as T"
    NAMED = "a struct, class or enum, such as LocalTensor<T>"
    ADDRESS = "an address, such as GlobalAddress<T> or UBAddress<T>"
    ARRAY = "an array, such as uint64[2] or SliceInfo[]"
    STRING = "string"
    DTYPE = "dtype"
    VARIADIC = "any..."


class Type(NamedTuple):
    """A parsed type. `element` is the T of `Name<T>` or of `T[length]`."""

    shape: Shape
    name: str
    element: Type | None = None
    length: int | None = None

    def __str__(self) -> str:
        if self.shape is Shape.ARRAY:
            return f"{self.element}[{self.length or ''}]"
        return f"{self.name}<{self.element}>" if self.element else self.name

    @property
    def innermost(self) -> Type:
        return self.element.innermost if self.element else self

    @property
    def memories(self) -> tuple[str, ...]:
        """Where it may point, if it is an address."""
        return ADDRESSES[self.name] if self.shape is Shape.ADDRESS else ()

    @property
    def is_bytes(self) -> bool:
        """Whether it is a `GM_ADDR` or a `void*`, for which an address of any dtype will do."""
        return self.shape is Shape.ADDRESS and self.innermost.name == "uint8"

    @property
    def variable(self) -> str | None:
        """The type variable that this type mentions, if any."""
        return self.innermost.name if self.innermost.shape is Shape.VARIABLE else None


_WORDS = {shape.value: shape for shape in (Shape.STRING, Shape.DTYPE, Shape.VARIADIC)}


def is_variable(name: str) -> bool:
    """Whether a name is a type variable: one capital, perhaps with a digit."""
    return re.fullmatch(r"[A-Z]\d?", name) is not None


@cache
def parse_type(text: str) -> Type:
    """Parses a type's spelling, or raises ValueError."""
    if text in SCALARS:
        return Type(Shape.SCALAR, text)
    if text in _WORDS:
        return Type(_WORDS[text], text)
    if is_variable(text):
        return Type(Shape.VARIABLE, text)
    if re.fullmatch(r"[A-Z]\w+\.\.\.", text):  # Any number of integers and objects of a class.
        return Type(Shape.VARIADIC, text)
    if match := re.fullmatch(r"([\w<>]+)\[(\d*)\]", text):
        return Type(Shape.ARRAY, "", parse_type(match[1]), int(match[2]) if match[2] else None)
    if match := re.fullmatch(r"([A-Za-z]\w+)(?:<(\w+)>)?", text):
        shape = Shape.ADDRESS if match[1] in ADDRESSES else Shape.NAMED
        if match[2] or shape is Shape.NAMED:
            return Type(shape, match[1], parse_type(match[2]) if match[2] else None)
    raise ValueError(f"'{text}' is not a type. A type is {'; '.join(s.value for s in Shape)}")
