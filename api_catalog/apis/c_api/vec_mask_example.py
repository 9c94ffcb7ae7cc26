"""Negates the even elements, under a mask with a bit for each."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def negate_evens(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    tile = asc.local_array(asc.float32, 64, "UB")
    c.copy_gm2ub(tile, x, 64 * 4)
    c.set_vector_mask(0, 0x5555_5555_5555_5555)
    c.mul_scalar(tile, tile, -1, 1, 1, 1, 8, 8)  # One repeat, and the strides of dense arrays.
    c.copy_ub2gm(y, tile, 64 * 4)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
negate_evens[1](y, x)
np.testing.assert_array_equal(y, np.where(x % 2 == 0, -x, x))
