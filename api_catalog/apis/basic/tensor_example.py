"""Makes views of global memory and of UB, slices them, and reads the same bytes as another type."""

import numpy as np

import asc
from asc import TPosition


@asc.jit(insert_sync=True)
def exponents(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    x_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)
    tile = asc.LocalTensor(asc.float32, TPosition.VECCALC, addr=0, tile_size=8)
    asc.data_copy(tile, x_gm[8:], 8)  # The second half.
    bits = tile.reinterpret_cast(asc.int32)
    for i in range(tile.get_size()):
        y_gm.set_value(i, (bits.get_value(i) >> 23) - 127)


x, y = np.arange(1, 17, dtype=np.float32) ** 3, np.zeros(8, np.int32)
exponents[1](y, x)
np.testing.assert_array_equal(y, np.floor(np.log2(x[8:])))
