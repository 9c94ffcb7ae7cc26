"""Repeats a column across a matrix, so that each row can be scaled by its own factor."""

import numpy as np

import asc


@asc.jit
def scale_rows(y: asc.GlobalTensor, x: asc.GlobalTensor, factors: asc.GlobalTensor) -> None:
    tile, spread = asc.LocalTensorAuto(x.dtype, 8 * 32), asc.LocalTensorAuto(x.dtype, 8 * 32)
    column = asc.LocalTensorAuto(x.dtype, 8)
    asc.data_copy(tile, x, 8 * 32)
    asc.data_copy(column, factors, 8)
    asc.adv.broadcast(spread, column, dst_shape=[8, 32], src_shape=[8, 1], dim=2, axis=1)
    asc.mul(tile, tile, spread, 8 * 32)
    asc.data_copy(y, tile, 8 * 32)


x, factors = np.random.default_rng(0).random((8, 32), np.float32), np.arange(8, dtype=np.float32)
y = np.zeros_like(x)
scale_rows[1](y, x, factors)
np.testing.assert_array_equal(y, x * factors[:, None])
