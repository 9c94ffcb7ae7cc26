"""The high-level softmax and layer norm: beside NumPy's, and checked beside unchecked."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import asc
from asc.lib import host
from benchmarks.checker import at_level
from benchmarks.comparison import Comparison, medians, timed

ROWS, COLUMNS = 4096, 1024
TILE_ROWS = 8
TILE = TILE_ROWS * COLUMNS
BLOCKS = 32
EPSILON = 1e-5


@asc.jit
def rows_kernel(
    x: asc.GlobalAddress,
    weights: asc.GlobalAddress,
    y: asc.GlobalAddress,
    tiling: asc.adv.LayerNormTiling,
    is_softmax: asc.ConstExpr[bool],
) -> None:
    x_gm, weights_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    weights_gm.set_global_buffer(weights)
    y_gm.set_global_buffer(y)
    pipe = asc.TPipe()
    x_queue, y_queue = asc.TQue(asc.TPosition.VECIN, 1), asc.TQue(asc.TPosition.VECOUT, 1)
    kept_buffer = asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(x_queue, 2, 4 * TILE)
    pipe.init_buffer(y_queue, 2, 4 * TILE)
    pipe.init_buffer(kept_buffer, 8 * (COLUMNS + TILE_ROWS))
    # Gamma, beta, and room for the means and the variances. The first tile's queue orders the copy.
    kept = kept_buffer.get(asc.float32)
    asc.data_copy(kept, weights_gm, 2 * COLUMNS)
    means, variances = kept[2 * COLUMNS :], kept[2 * COLUMNS + TILE_ROWS :]
    shape = asc.adv.SoftMaxShapeInfo(TILE_ROWS, COLUMNS, TILE_ROWS, COLUMNS)

    for tile in range(asc.get_block_idx(), ROWS // TILE_ROWS, asc.get_block_num()):
        loaded = x_queue.alloc_tensor(asc.float32)
        asc.data_copy(loaded, x_gm[tile * TILE :], TILE)
        x_queue.enque(loaded)
        src, dst = x_queue.deque(asc.float32), y_queue.alloc_tensor(asc.float32)
        if is_softmax:
            asc.adv.softmax(dst, src, asc.adv.SoftMaxTiling(), shape_info=shape)
        else:
            asc.adv.layer_norm(dst, means, variances, src, kept, kept[COLUMNS:], EPSILON, tiling)
        y_queue.enque(dst)
        x_queue.free_tensor(src)
        finished = y_queue.deque(asc.float32)
        asc.data_copy(y_gm[tile * TILE :], finished, TILE)
        y_queue.free_tensor(finished)


def _softmax(x: Any, _weights: Any, y: Any) -> None:
    np.subtract(x, x.max(axis=1, keepdims=True), out=y)
    np.exp(y, out=y)
    y /= y.sum(axis=1, keepdims=True)


def _layer_norm(x: Any, weights: Any, y: Any) -> None:
    np.subtract(x, x.mean(axis=1, keepdims=True), out=y)
    y /= np.sqrt(np.einsum("ij,ij->i", y, y) / COLUMNS + EPSILON)[:, None]
    y *= weights[0]
    y += weights[1]


def compare() -> Iterator[Comparison]:
    yield from _rows("adv.softmax", _softmax)
    yield from _rows("adv.layer_norm", _layer_norm)


def _rows(name: str, in_numpy: Callable[[Any, Any, Any], None]) -> Iterator[Comparison]:
    rng = np.random.default_rng(0)
    x, weights = (rng.normal(0, 3, (rows, COLUMNS)).astype(np.float32) for rows in (ROWS, 2))
    y, expected = np.zeros_like(x), np.zeros_like(x)
    tiling, is_softmax = asc.adv.LayerNormTiling(), in_numpy is _softmax
    host.get_layer_norm_nd_tiling_info([1, TILE_ROWS, COLUMNS, COLUMNS], 32768, 4, False, tiling)

    def ours() -> None:
        rows_kernel[BLOCKS](x, weights, y, tiling, is_softmax)

    name = f"{name} {ROWS} x {COLUMNS}"
    times = medians(at_level("off", ours), timed(lambda: in_numpy(x, weights, expected)), rounds=21)
    np.testing.assert_allclose(y, expected, rtol=1e-5, atol=0 if is_softmax else 1e-4)
    yield Comparison(name, "NumPy, in place", *times, target=1.0)
    times = medians(at_level("warn", ours), at_level("off", ours), rounds=15)
    yield Comparison(f"{name}, checked", "unchecked", *times, target=3.0)
