"""Gives a tensor a shape, so that a helper needs no other argument."""

import numpy as np

import asc


@asc.jit
def double_last_row(tile: asc.LocalTensor) -> None:
    shape = tile.get_shape_info()
    columns = shape.shape(1)
    row = tile[asc.get_shape_size(shape) - columns :]
    asc.muls(row, row, 2, columns)


@asc.jit
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 64)
    tile.set_shape_info(asc.ShapeInfo([4, 16]))
    asc.data_copy(tile, x, 64)
    double_last_row(tile)
    asc.data_copy(y, tile, 64)


x, y = np.ones((4, 16), np.float32), np.zeros((4, 16), np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x * [[1], [1], [1], [2]])
