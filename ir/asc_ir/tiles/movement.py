"""Moves tiles between global memory and UB, to the exact byte."""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.ir import SSAValue

from asc_ir import types
from asc_ir.editing import constant_of
from asc_ir.emitter import INT32, Emitter, Int
from asc_ir.tiles.layout import BLOCK, MAX_REPEATS, REPEAT, Rows
from asc_ir.tiles.vector import part, scratch
from asc_ir.tiles.windows import Window

_MAX_BURSTS = 4095
_MAX_GAP = 2**28
"""In elements, so that its bytes fit 32 bits."""
_SCATTERED_AT_ONCE = 64


def _as_it_lies(window: Window, shape: tuple[int, int]) -> Window:
    return window.turned() if shape[1] == 1 and shape[0] > 1 else window


def load(e: Emitter, target: Rows, window: Window, shape: tuple[int, int], pad: SSAValue) -> None:
    window = _as_it_lies(window, shape)
    for is_adjacent in e.cases(e.compute("eq", window.column_stride, 1)):
        if not is_adjacent:
            _fill(e, target, pad, window._replace(rows=0, columns=target.width))
            _gather(e, target, window, pad)
            continue
        with e.together():
            for _ in e.when(window.has_elements):
                _copy_in(e, target, window, pad)
        # The padding comes last, so that the copy does not wait for the vector unit.
        for is_whole in e.cases(window.covers((target.height, target.width))):
            if not is_whole:
                _fill(e, target, pad, window)


def store(e: Emitter, source: Rows, window: Window, shape: tuple[int, int]) -> None:
    window = _as_it_lies(window, shape)
    for is_adjacent in e.cases(e.compute("eq", window.column_stride, 1)):
        if not is_adjacent:
            _scatter(e, source, window)
            continue
        with e.together():  # One flag then serves a tile that lies outside, too.
            for _ in e.when(window.has_elements):
                for row, local, bursts in _bursts(e, source, window, is_in=False):
                    e.call("data_copy_pad_out", window.tensor(e, row), local, bursts)


@contextmanager
def adding(e: Emitter, address: SSAValue, adds: bool) -> Iterator[None]:
    """The copies within add to global memory, if `adds`."""
    assert isinstance(address.type, types.AddressType)
    if adds:
        e.call("set_atomic_add", T=address.type.element)
    yield
    if adds:
        e.call("set_atomic_none")


def _fill(e: Emitter, target: Rows, pad: SSAValue, window: Window) -> None:
    """Pads the rows below the window, and the whole blocks to its right."""
    blocks = (window.columns + target.per_block - 1) // target.per_block
    step, width = target.pitch // target.per_block, -(-target.width // target.per_block)
    tensor, unit = target.tensor, target.per_block
    if target.size not in (2, 4):
        pad = e.value((constant_of(pad) or 0) % 256 * 0x101, types.SCALAR_TYPES["uint16"])
        tensor, unit = e.viewed(tensor, "uint16"), BLOCK // 2
    with e.together():
        for _ in e.when(window.rows < target.height):
            count = (target.height - window.rows) * (step * unit)
            e.call("duplicate_l2", e.at(tensor, window.rows * (step * unit)), pad, count)
        for _ in e.when((window.rows > 0) & (blocks < width)):
            if target.height == 1 or max(step, target.height) > MAX_REPEATS:
                for row in (0,) if target.height == 1 else e.turns(window.rows):
                    right = e.at(tensor, (row * step + blocks) * unit)
                    e.call("duplicate_l2", right, pad, (width - blocks) * unit)
                continue
            for at in e.turns(width - blocks, REPEAT // BLOCK):
                mask = e.compute("min", width - blocks - at, REPEAT // BLOCK) * unit
                right = e.at(tensor, (blocks + at) * unit)
                e.call("duplicate_l0", right, pad, mask, window.rows, 1, step)


def _bursts(
    e: Emitter, rows: Rows, window: Window, *, is_in: bool
) -> Iterator[tuple[Int, SSAValue, SSAValue]]:
    """For each copy: its first row, that row in UB, and its parameters."""
    length = window.columns * rows.size
    local_gap = (rows.pitch * rows.size - length) // BLOCK
    gap = 0 if rows.height == 1 else window.row_stride - window.columns
    # Rows that overlap, or lie far apart, go one by one.
    fits = gap < _MAX_GAP if window.is_dense else (gap >= 0) & (gap < _MAX_GAP)
    with e.together():
        for is_strided in e.cases(fits):
            run = _MAX_BURSTS if is_strided else 1
            is_one = rows.height <= run
            for row in (0,) if is_one else e.turns(window.rows, run):
                count = window.rows if is_one else e.compute("min", window.rows - row, run)
                far = e.convert(gap, INT32) * rows.size if is_strided else 0
                gaps = (far, local_gap) if is_in else (local_gap, far)
                params = e.call("data_copy_ext_params", count, length, *gaps, 0)
                yield row, part(e, rows, row).tensor, params


def _padding(e: Emitter, rows: Rows, count: Int, pad: SSAValue) -> SSAValue:
    type_ = types.object_type("DataCopyPadExtParams", rows.dtype)
    params: SSAValue = e.call("data_copy_pad_ext_params", True, 0, count, pad, result=type_)
    return params


def _copy_in(e: Emitter, target: Rows, window: Window, pad: SSAValue) -> None:
    padding = _padding(e, target, (target.pitch - window.columns) % target.per_block, pad)
    for row, local, bursts in _bursts(e, target, window, is_in=True):
        e.call("data_copy_pad_in", local, window.tensor(e, row), bursts, padding)


def _runs(e: Emitter, rows: Rows, window: Window) -> Iterator[tuple[Int, Int, Int, Int]]:
    """Of elements that are not adjacent: the row, the first column, the count and the gap."""
    stride = window.column_stride
    is_near = e.clamp(stride, 0, 1) * e.clamp(_MAX_GAP - stride, 0, 1)
    run = e.convert(is_near, INT32) * (_SCATTERED_AT_ONCE - 1) + 1
    gap = e.convert(is_near * (stride - 1), INT32) * rows.size
    for row in e.turns(window.rows):
        for column in e.turns(window.columns, run):
            yield row, column, e.compute("min", window.columns - column, run), gap


def _move(e: Emitter, target: SSAValue, to: Int, source: SSAValue, at: Int, dtype: str) -> None:
    value = e.call("local_tensor.get_value", source, at, result=types.SCALAR_TYPES[dtype])
    e.call("local_tensor.set_value", target, to, value)


def _gather(e: Emitter, target: Rows, window: Window, pad: SSAValue) -> None:
    """A copy puts each element in a block of its own, from which the scalar unit takes it."""
    blocks = scratch(e, target, _SCATTERED_AT_ONCE, 1, "blocks")
    for row, column, count, gap in _runs(e, target, window):
        bursts = e.call("data_copy_ext_params", count, target.size, gap, 0, 0)
        padding = _padding(e, target, 0, pad)
        e.call("data_copy_pad_in", blocks.tensor, window.tensor(e, row, column), bursts, padding)
        with e.together():
            for i in e.turns(count):
                to = row * target.pitch + column + i
                _move(e, target.tensor, to, blocks.tensor, i * blocks.pitch, target.dtype)


def _scatter(e: Emitter, source: Rows, window: Window) -> None:
    blocks = scratch(e, source, _SCATTERED_AT_ONCE, 1, "blocks")
    for row, column, count, gap in _runs(e, source, window):
        with e.together():
            for i in e.turns(count):
                at = row * source.pitch + column + i
                _move(e, blocks.tensor, i * blocks.pitch, source.tensor, at, source.dtype)
        bursts = e.call("data_copy_ext_params", count, source.size, 0, gap, 0)
        e.call("data_copy_pad_out", window.tensor(e, row, column), blocks.tensor, bursts)
