"""The error that refuses a kernel, and how it is shown."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Self


class Place(NamedTuple):
    """A span of one line of source. Columns count characters, from 0."""

    file: str
    line: int
    function: str
    text: str
    start: int
    end: int

    def __str__(self) -> str:
        shown = self.text.strip()
        indent = len(self.text) - len(self.text.lstrip())
        before = _width(self.text[indent : self.start])
        carets = "^" * max(1, _width(self.text[self.start : self.end]))
        heading = f"{self.file}:{self.line}:{self.start + 1}: in {self.function}"
        return f"{heading}\n    {shown}\n    {' ' * before}{carets}"


def _width(text: str) -> int:
    """The columns that text takes in a terminal, where a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


class CompileError(Exception):
    """A kernel is refused. `places` are the calls that led to the fault, and then the fault."""

    def __init__(self, message: str, places: Sequence[Place] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.places = tuple(places)

    def __str__(self) -> str:
        if not self.places:
            return self.message
        *callers, fault = self.places
        calls = (f"called from {place}" for place in reversed(callers))
        return "\n".join((str(fault), self.message, *calls))

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.message, self.places)


class UnsupportedSyntaxError(CompileError):
    """A kernel uses a part of Python that has no meaning on a device."""


class Refusal(Exception):
    """The cause of a `CompileError`, raised by code that does not know the place.

    `argument` is the position or the keyword of the argument that is at fault, in a call.
    """

    def __init__(self, message: str, argument: int | str | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class OutsideKernelError(RuntimeError):
    """Something that exists only on a device was used by ordinary Python."""
