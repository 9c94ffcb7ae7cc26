"""Finds the faults that constants already show, so that a build for an NPU reports them too.

These are a few of the model's own checks, driven by the same words of the catalog.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from asc.language.bases import Instance, Tensor
from asc.language.core.dtype import DataType
from asc_catalog.kinds import LANE_WORDS

if TYPE_CHECKING:
    from xdsl.ir import SSAValue

    from asc.language.api import Api
    from asc.lowering.builder import Builder
    from asc.lowering.overloads import Match
    from asc_catalog.chips import Soc

_BLOCK_BYTES = 32
_REPEAT_BITS = 2048
_BLOCKWISE = frozenset(("contiguous", "strided", "whole_blocks", "blocks"))
"""The footprints that start at a block's boundary."""
_EMPTYING = ("tpipe.reset", "tpipe.destroy", "tpipe.destroy_without_pipe_all", "tpipe.init")


class Finding(NamedTuple):
    kind: str
    message: str
    stops: bool
    """Whether the model stops at it, where it would only warn of others."""
    label: str
    line: int
    """The Python function, and a line counted from that function's first."""


class _Fault(NamedTuple):
    kind: str
    message: str
    stops: bool = True
    is_of_mask: bool = False
    """Whether it is no fault in count mode."""


class ConstantChecks:
    def __init__(self, soc: Soc) -> None:
        self._soc = soc
        self._findings: dict[Finding, bool] = {}
        """Each finding, and whether count mode would excuse it."""
        self._has_count_mode = False
        self._offsets: dict[SSAValue, int] = {}
        """The bytes from a block's boundary to each local tensor for which that is known."""
        self._ub_bytes = 0

    @property
    def findings(self) -> list[Finding]:
        excused = self._has_count_mode
        return [each for each, is_mask in self._findings.items() if not (is_mask and excused)]

    def check(self, builder: Builder, api: Api, match: Match, *, is_certain: bool) -> None:
        """`is_certain` says that the call is sure to run, and to run once."""
        self._has_count_mode |= match.overload.op == "set_mask_count"
        faults = [*self._ranges(match), *self._footprints(match)]
        if match.overload.op.startswith("tpipe."):
            faults += self._capacity(match, is_certain)
        for kind, message, stops, is_mask in faults:
            place = builder.origin.label.data, builder.line - builder.origin.first_line
            self._findings[Finding(kind, f"{api.title}: {message}", stops, *place)] = is_mask

    def note_tensor(self, match: Match, tensor: Tensor) -> None:
        """Follows a local tensor from its buffer through slices by constants."""
        source = match.values.get("self")
        if isinstance(source, Tensor):
            start, elements = self._offsets.get(source._ir), match.values.get("offset", 0)
            if start is not None and isinstance(elements, int):
                self._offsets[tensor._ir] = start + elements * _bits(source.dtype) // 8
        elif tensor._class_name == "LocalTensor":
            start = match.values.get("addr", match.values.get("bufOffset", 0))
            if isinstance(start, int):
                self._offsets[tensor._ir] = start

    @staticmethod
    def _ranges(match: Match) -> Iterator[_Fault]:
        for parameter in match.overload.parameters:
            if parameter.range and isinstance(value := match.values.get(parameter.cpp_name), int):
                least, greatest = parameter.range
                if not least <= value <= greatest:
                    message = f"{parameter.name} is {value}. Give {least} to {greatest}."
                    yield _Fault("parameter", message)

    def _footprints(self, match: Match) -> Iterator[_Fault]:
        values = match.values
        for name, word, arguments in match.overload.phrases:
            tensor, first = values.get(name), values.get(arguments[0]) if arguments else None
            if word == "masked" and isinstance(first, int) and values.get("isSetMask", True):
                lanes = _lanes(match)
                if first > lanes:
                    message = f"mask is {first}, but a repeat has {lanes} lanes. Use more repeats."
                    yield _Fault("parameter", message, is_of_mask=True)
            if not isinstance(tensor, Tensor):
                continue
            if word in _BLOCKWISE and (past := self._offsets.get(tensor._ir, 0) % _BLOCK_BYTES):
                message = f"{name} starts {past} bytes into a block. Start it at a multiple of 32."
                yield _Fault("misaligned", message)
            count = first if (word, name) == ("whole_blocks", "dst") else None
            if isinstance(count, int) and (tail := count * _bits(tensor.dtype) // 8 % _BLOCK_BYTES):
                message = f"the last {tail} bytes are not copied. Use data_copy_pad."
                yield _Fault("misaligned", message, stops=False)

    def _capacity(self, match: Match, is_certain: bool) -> Iterator[_Fault]:
        values = match.values
        holder = values.get("que", values.get("buf"))
        if match.overload.op in _EMPTYING:
            self._ub_bytes = 0
        count, length = values.get("num", 1), values.get("len")
        if not (is_certain and isinstance(holder, Instance) and isinstance(count, int)):
            return
        if isinstance(length, int) and any(str(a).startswith("VEC") for a in holder._arguments):
            before, size = self._ub_bytes, self._soc.architecture.memories["UB"]
            self._ub_bytes += count * (length + -length % _BLOCK_BYTES)
            if before <= size < self._ub_bytes:
                message = (
                    f"the buffers take {self._ub_bytes:,} bytes, but UB has {size:,}. Use smaller"
                    " tiles, or fewer buffers."
                )
                yield _Fault("capacity", message)


def _lanes(match: Match) -> int:
    """How many a repeat has. Offsets, masks and working space have no say in it."""
    by_lane = [name for name, word, _ in match.overload.phrases if word in LANE_WORDS]
    operands = [match.values[name] for name in by_lane] or match.values.values()
    widths = [_bits(each.dtype) for each in operands if isinstance(each, Tensor)]
    return _REPEAT_BITS // max([16, *widths])


def _bits(dtype: DataType) -> int:
    return dtype.bitwidth or 0
