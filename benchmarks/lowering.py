"""The estimated time of kernels of tiles, beside that of kernels that are pipelined by hand."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import asc
from benchmarks.comparison import Comparison
from kernels import add
from kernels.tiled import ADD_TILE, elementwise, rows

_HEIGHT, _LANES, _PER_BLOCK = 8, 64, 8
_TARGET = 1.1


@asc.jit
def _reduce(
    pair: asc.ConstExpr[Any],
    whole: asc.ConstExpr[Any],
    source: asc.LocalTensor,
    work: asc.LocalTensor,
    spread: asc.LocalTensor,
    columns: asc.ConstExpr[int],
) -> None:
    """Each row to a block of `spread`. One instruction takes a row, and adds it up in its lanes."""
    turns, rest = divmod(columns, _LANES)
    pitch = columns // _PER_BLOCK
    pair(
        work,
        source,
        source[_LANES:],
        _LANES,
        _HEIGHT,
        asc.BinaryRepeatParams(1, 1, 1, 8, pitch, pitch),
    )
    along = asc.BinaryRepeatParams(1, 1, 1, 0, 8, 0)
    for row in asc.static_range(_HEIGHT):
        held = work[row * _LANES :]
        pair(held, source[row * columns + 2 * _LANES :], held, _LANES, turns - 2, along)
    if rest:
        down = asc.BinaryRepeatParams(1, 1, 1, 8, pitch, 8)
        pair(work, source[turns * _LANES :], work, rest, _HEIGHT, down)
    reduced = work[_HEIGHT * _LANES :]
    whole(reduced, work)
    asc.brcb(spread, reduced, 1, asc.BrcbRepeatParams(1, 8))


@asc.jit
def _by_row(
    function: asc.ConstExpr[Any],
    target: asc.LocalTensor,
    source: asc.LocalTensor,
    spread: asc.LocalTensor,
    columns: asc.ConstExpr[int],
) -> None:
    turns, rest = divmod(columns, _LANES)
    for row in asc.static_range(_HEIGHT):
        operands = target[row * columns :], source[row * columns :], spread[row * _PER_BLOCK :]
        function(*operands, _LANES, turns, asc.BinaryRepeatParams(1, 1, 0, 8, 8, 0))
    if rest:
        at, pitch = turns * _LANES, columns // _PER_BLOCK
        down = asc.BinaryRepeatParams(1, 1, 0, pitch, pitch, 1)
        function(target[at:], source[at:], spread, rest, _HEIGHT, down)


def _greatest(target: asc.LocalTensor, source: asc.LocalTensor) -> None:
    order = asc.ReduceOrder.ORDER_ONLY_VALUE
    asc.whole_reduce_max(target, source, _LANES, _HEIGHT, 1, 1, 8, order)


def _total(target: asc.LocalTensor, source: asc.LocalTensor) -> None:
    asc.whole_reduce_sum(target, source, _LANES, _HEIGHT, 1, 1, 8)


@asc.jit
def _softmax_by_hand(
    x: asc.GlobalAddress, y: asc.GlobalAddress, count: int, columns: asc.ConstExpr[int]
) -> None:
    """Eight whole rows at a time, with two buffers each way, and no call of the scalar unit."""
    size, pipe = _HEIGHT * columns, asc.TPipe()
    xs, ys = asc.GlobalTensor(), asc.GlobalTensor()
    xs.set_global_buffer(x)
    ys.set_global_buffer(y)
    inputs, results = asc.TQue(asc.TPosition.VECIN, 1), asc.TQue(asc.TPosition.VECOUT, 1)
    buffer = asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(inputs, 2, size * 4)
    pipe.init_buffer(results, 2, size * 4)
    pipe.init_buffer(buffer, 4096)
    spread, work = buffer.get(x.dtype), buffer.get(x.dtype)[_LANES:]
    for at in range(asc.get_block_idx() * size, count * columns, asc.get_block_num() * size):
        given = inputs.alloc_tensor(x.dtype)
        asc.data_copy(given, xs[at:], size)
        inputs.enque(given)
        given, made = inputs.deque(x.dtype), results.alloc_tensor(x.dtype)
        _reduce(asc.max, _greatest, given, work, spread, columns)
        _by_row(asc.sub, made, given, spread, columns)
        inputs.free_tensor(given)
        asc.exp(made, made, size)
        _reduce(asc.add, _total, made, work, spread, columns)
        _by_row(asc.div, made, made, spread, columns)
        results.enque(made)
        made = results.deque(x.dtype)
        asc.data_copy(ys[at:], made, size)
        results.free_tensor(made)


def _estimate(launch: Any, *arguments: Any) -> float:
    """Without the time of the launch, which would hide a difference."""
    return asc.testing.profile(launch, *arguments)[0].run_us * 1e-6


def compare() -> Iterator[Comparison]:
    x, y = np.random.default_rng(0).random((2, 16 << 20), dtype=np.float32)
    mine, theirs = np.zeros((2, x.size), np.float32)
    for blocks in (48, 8):
        tiles = _estimate(elementwise.add_kernel[blocks], x, y, mine, x.size, ADD_TILE)
        by_hand = _estimate(add.add_kernel[blocks], x, y, theirs, x.size, ADD_TILE)
        np.testing.assert_array_equal(mine, theirs)
        name = f"Tiles: add 16M, {blocks} cores, estimated"
        yield Comparison(name, "by hand", tiles, by_hand, _TARGET)
        for shape in ((4096, 1024), (4096, 1000)):
            tiles = _estimate(rows.softmax_kernel[blocks], x, mine, *shape, (_HEIGHT, 1024))
            by_hand = _estimate(_softmax_by_hand[blocks], x, theirs, *shape)
            np.testing.assert_allclose(mine, theirs, rtol=1e-5)
            name = f"Tiles: softmax 4096 x {shape[1]}, {blocks} cores, estimated"
            yield Comparison(name, "by hand", tiles, by_hand, _TARGET)
