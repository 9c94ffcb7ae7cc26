"""Transposes a matrix on its way into UB, with a copy that has a stride for each dimension."""

import numpy as np

import asc
from asc import c


@asc.jit(soc="950", insert_sync=True)
def transpose(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    tile = asc.local_array(asc.float32, 16 * 8, "UB")
    c.set_ndim_loop0_stride(dst_stride=1, src_stride=16)
    c.set_ndim_loop1_stride(dst_stride=8, src_stride=1)
    # The five sizes, from the innermost, and no padding.
    c.ndim_copy_gm2ub(tile, x, 8, 16, 1, 1, 1, 0, 0, False, c.LoadL2CacheMode.NORMAL_FIRST_VICTIM)
    c.copy_ub2gm(y, tile, 16 * 8 * 4)


x, y = np.ones((8, 16), np.float32), np.zeros((16, 8), np.float32)
assert "asc_ndim_copy_gm2ub(" in transpose.emit(y, x)
