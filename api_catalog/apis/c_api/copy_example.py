"""Copies 21 elements by way of UB. They are no whole blocks, so it takes the `_align` copies."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def copy(y: asc.GlobalAddress, x: asc.GlobalAddress, n: int) -> None:
    c.init()
    tile = asc.local_array(x.dtype, 64, "UB")
    c.copy_gm2ub_align(tile, x, n * x.dtype.sizeof())
    c.copy_ub2gm_align(y, tile, n * x.dtype.sizeof())


x, y = np.arange(21, dtype=np.float32), np.zeros(21, np.float32)
copy[1](y, x, x.size)
np.testing.assert_array_equal(y, x)
