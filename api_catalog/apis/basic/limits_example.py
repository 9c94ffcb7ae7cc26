"""Takes the maximum of each column, starting from the least value that the type has."""

import numpy as np

import asc


@asc.jit(soc="950")
def column_max(y: asc.GlobalTensor, x: asc.GlobalTensor, rows: int) -> None:
    best, row = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(x.dtype, 64)
    asc.duplicate(best, asc.NumericLimits(x.dtype).lowest(), 64)
    for i in range(rows):
        asc.data_copy(row, x[i * 64 :], 64)
        asc.max(best, best, row, 64)
    asc.data_copy(y, best, 64)


x, y = np.random.default_rng(0).integers(-1000, 0, (5, 64), np.int32), np.zeros(64, np.int32)
column_max[1](y, x, len(x))
np.testing.assert_array_equal(y, x.max(axis=0))
