"""Computes `sqrt(x * x + 1)`."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def hypotenuse(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    tile = asc.local_array(asc.float32, 64, "UB")
    c.copy_gm2ub(tile, x, 64 * 4)  # A copy counts bytes, and arithmetic counts elements.
    c.mul(tile, tile, tile, 64)
    c.add_scalar(tile, tile, 1, 64)
    c.sqrt(tile, tile, 64)
    c.copy_ub2gm(y, tile, 64 * 4)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
hypotenuse[1](y, x)
np.testing.assert_array_equal(y, np.sqrt(x * x + 1))
