"""Scales an array by a number that is known at run time, and clamps it to 0 to 6."""

import numpy as np

import asc


@asc.jit
def relu6(y: asc.GlobalTensor, x: asc.GlobalTensor, scale: float) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(tile, x, 64)
    asc.muls(tile, tile, scale, 64)
    asc.maxs(tile, tile, 0, 64)
    asc.mins(tile, tile, 6, 64)
    asc.data_copy(y, tile, 64)


x, y = np.arange(-32, 32, dtype=np.float32), np.zeros(64, np.float32)
relu6[1](y, x, 0.5)
np.testing.assert_array_equal(y, np.clip(x * 0.5, 0, 6))
