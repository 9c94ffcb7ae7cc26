"""Prints an array in global memory, and then its copy in UB, by their addresses."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def copy(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    tile = asc.local_array(asc.float32, 8, "UB")
    asc.debug.dump(x, desc=1, dump_size=8)
    c.copy_gm2ub(tile, x, 8 * 4)
    asc.debug.dump(tile, desc=2, dump_size=8)
    c.copy_ub2gm(y, tile, 8 * 4)


x, y = np.arange(8, dtype=np.float32), np.zeros(8, np.float32)
copy[1](y, x)
np.testing.assert_array_equal(y, x)
