"""Shares ten rows among four blocks, which take them in turn."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def mark_rows(y: asc.GlobalAddress, rows: int) -> None:
    c.init()
    tile = asc.local_array(y.dtype, 8, "UB")
    c.duplicate(tile, c.get_block_idx(), 8)
    for row in range(c.get_block_idx(), rows, c.get_block_num()):
        c.copy_ub2gm(y + row * 8, tile, 32)


y = np.zeros((10, 8), np.int32)
mark_rows[4](y, len(y))
np.testing.assert_array_equal(y[:, 0], np.arange(10) % 4)
