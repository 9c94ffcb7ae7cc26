"""Negates an array in whole repeats, with the sizes by their names."""

import numpy as np

import asc


@asc.jit
def negate(y: asc.GlobalTensor, x: asc.GlobalTensor, n: int) -> None:
    tile = asc.LocalTensorAuto(asc.float32, n)
    asc.data_copy(tile, x, n)
    per_repeat = asc.ONE_REPEAT_FLOAT_SIZE
    asc.muls(tile, tile, -1, per_repeat, n // per_repeat, asc.UnaryRepeatParams())
    asc.data_copy(y, tile, n)


x, y = np.arange(192, dtype=np.float32), np.zeros(192, np.float32)
negate[1](y, x, x.size)
np.testing.assert_array_equal(y, -x)
