"""Shares ten rows among four blocks, which take them in turn."""

import numpy as np

import asc


@asc.jit
def mark_rows(y: asc.GlobalTensor, rows: int) -> None:
    tile = asc.LocalTensorAuto(y.dtype, 8)
    asc.duplicate(tile, asc.get_block_idx(), 8)
    for row in range(asc.get_block_idx(), rows, asc.get_block_num()):
        asc.data_copy(y[row * 8 :], tile, 8)


y = np.zeros((10, 8), np.int32)
mark_rows[4](y, len(y))
np.testing.assert_array_equal(y[:, 0], np.arange(10) % 4)
