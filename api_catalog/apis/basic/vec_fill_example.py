"""Fills one row with a number, and another with a count."""

import numpy as np

import asc


@asc.jit
def fill(y: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(y.dtype, 128)
    asc.duplicate(tile, 7, 64)
    asc.create_vec_index(tile[64:], 100, 64)
    asc.data_copy(y, tile, 128)


y = np.zeros((2, 64), np.int32)
fill[1](y)
np.testing.assert_array_equal(y, [np.full(64, 7), np.arange(100, 164)])
