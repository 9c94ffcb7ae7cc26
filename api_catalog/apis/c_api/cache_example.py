"""Stores a scalar, and writes its cache line back so that a copy can read it."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def stamp_and_copy(y: asc.GlobalAddress, x: asc.GlobalTensor) -> None:
    c.init()
    x.set_value(0, -1)  # It stays in the data cache, which copies do not see.
    c.dcci_single(x.get_phy_addr())
    tile = asc.local_array(x.dtype, 16, "UB")
    c.copy_gm2ub(tile, x.get_phy_addr(), 64)
    c.copy_ub2gm(y, tile, 64)


x, y = np.arange(16, dtype=np.int32), np.zeros(16, np.int32)
stamp_and_copy[1](y, x)
np.testing.assert_array_equal(y, np.r_[-1, 1:16])
