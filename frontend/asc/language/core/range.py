"""The two kinds of counted loop."""

import builtins
from collections.abc import Iterator

__all__ = ["range", "static_range"]

range = builtins.range
"""A loop that the kernel runs. It is Python's own `range`."""


class static_range:  # noqa: N801 - it stands where `range` does
    """A loop that the compiler unrolls, so that its index is a constant."""

    __slots__ = ("_range",)

    def __init__(self, *bounds: int) -> None:
        self._range = range(*bounds)

    def __iter__(self) -> Iterator[int]:
        return iter(self._range)

    def __len__(self) -> int:
        return len(self._range)

    def __repr__(self) -> str:
        return f"static_{self._range!r}"
