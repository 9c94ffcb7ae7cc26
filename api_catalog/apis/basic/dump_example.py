"""Prints a tile before and after a step, the second time as two rows."""

import numpy as np

import asc


@asc.jit
def square(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 8)
    asc.data_copy(tile, x, 8)
    asc.dump_tensor(tile, desc=1, dump_size=8)
    asc.mul(tile, tile, tile, 8)
    asc.dump_tensor(tile, desc=2, dump_size=8, shape_info=asc.ShapeInfo([2, 4]))
    asc.data_copy(y, tile, 8)


x, y = np.arange(8, dtype=np.float32), np.zeros(8, np.float32)
square[1](y, x)
np.testing.assert_array_equal(y, x * x)
