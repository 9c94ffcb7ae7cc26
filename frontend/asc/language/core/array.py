"""A small array of scalars in the core's own stack."""

from collections.abc import Iterator, Sequence
from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import Handle, Typed
from asc.language.semantics import semantics

MAX_LENGTH = 1024


class Array(Handle, Typed):
    """Unlike a list, it can be indexed and changed under run-time conditions."""

    __slots__ = ()
    _copyable = False

    def _describe(self) -> str:
        return f"an array of {len(self)} {self.dtype}"

    def __len__(self) -> int:
        length: int = self._arguments[1]
        return length

    def __getitem__(self, index: int) -> Any:
        return semantics("asc.array").get_element(self, index)

    def __setitem__(self, index: int, value: float) -> None:
        semantics("asc.array").set_element(self, index, value)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def array(
    dtype: DataType, length_or_values: int | Sequence[float], fill_value: float | None = None
) -> Array:
    """An array of the given values, or of a length, filled with `fill_value` or with zeros."""
    active = semantics("asc.array")
    is_listed = isinstance(length_or_values, Sequence)
    values = length_or_values if isinstance(length_or_values, Sequence) else ()
    length = len(values) if is_listed else length_or_values.__index__()  # type: ignore[union-attr]
    if not 0 < length <= MAX_LENGTH:
        raise Refusal(f"an array has 1 to {MAX_LENGTH} elements. Use a LocalTensor for more.", 1)
    if fill_value is not None and not is_listed:
        values = [fill_value] * length
    return active.make_array(dtype, length, values)
