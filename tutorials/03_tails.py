"""Doubles an array of any length.

`data_copy` moves whole blocks of 32 bytes, and drops the rest in silence. `data_copy_pad` moves
exact bytes, so the last tile may have any length. A `LocalTensorAuto` has the compiler write the
flags.
"""

import numpy as np

import asc

TILE = 1024


@asc.jit
def double(x: asc.GlobalAddress, length: int) -> None:
    data = asc.GlobalTensor()
    data.set_global_buffer(x, length)
    # The blocks take the tiles in turn, so there may be any number of both.
    for at in range(asc.get_block_idx() * TILE, length, asc.get_block_num() * TILE):
        count = min(TILE, length - at)
        burst = asc.DataCopyExtParams(1, count * x.dtype.sizeof())
        tile = asc.LocalTensorAuto(x.dtype, TILE)
        asc.data_copy_pad(tile, data[at:], burst, asc.DataCopyPadExtParams(x.dtype))
        asc.muls(tile, tile, 2, count)
        asc.data_copy_pad(data[at:], tile, burst)


if __name__ == "__main__":
    for length in (1, 7, 1024, 10_001):
        x = np.ones(length + 8, np.float32)
        double[4](x, length)
        np.testing.assert_array_equal(x, [2] * length + [1] * 8)
    print("Each tail is doubled, and nothing after it.")
