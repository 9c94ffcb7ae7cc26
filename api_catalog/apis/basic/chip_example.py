"""Copies as many whole blocks as an array has, and asks the chip how long a block is."""

import numpy as np

import asc


@asc.jit
def copy_whole_blocks(y: asc.GlobalTensor, x: asc.GlobalTensor, n: int) -> None:
    per_block = asc.get_data_block_size_in_bytes() // x.dtype.sizeof()
    count = n // per_block * per_block
    tile = asc.LocalTensorAuto(x.dtype, count)
    asc.data_copy(tile, x, count)
    asc.data_copy(y, tile, count)


x, y = np.arange(1, 21, dtype=np.float32), np.zeros(20, np.float32)
copy_whole_blocks[1](y, x, x.size)
np.testing.assert_array_equal(y, np.where(x <= 16, x, 0))
