"""Keeps the elements above a threshold, and puts -1 in place of the others."""

import numpy as np

import asc


@asc.jit
def keep_above(y: asc.GlobalTensor, x: asc.GlobalTensor, threshold: float) -> None:
    tile, bits = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(asc.uint8, 32)
    asc.data_copy(tile, x, 64)
    asc.compares(bits, tile, threshold, asc.CMPMODE.GT, 64)  # A bit for each element.
    asc.select(tile, bits, tile, -1.0, asc.SelMode.VSEL_TENSOR_SCALAR_MODE, 64)
    asc.data_copy(y, tile, 64)


x, y = np.random.default_rng(0).random(64, np.float32), np.zeros(64, np.float32)
keep_above[1](y, x, 0.5)
np.testing.assert_array_equal(y, np.where(x > 0.5, x, -1))
