"""Adds two arrays, with the buffers and the flags written out.

A core computes only on its own buffer, UB. Three pipes work there side by side: MTE2 copies in, V
computes, and MTE3 copies out. Nothing orders them but flags, which one pipe sets and another waits
for.
"""

import numpy as np

import asc
from asc import HardEvent

BLOCKS, TILE, TILES = 8, 256, 4


@asc.jit
def add(x: asc.GlobalAddress, y: asc.GlobalAddress, z: asc.GlobalAddress) -> None:
    # Every block runs this function, so each takes its own part of the arrays.
    first = asc.get_block_idx() * TILES * TILE
    x_gm, y_gm, z_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x + first)
    y_gm.set_global_buffer(y + first)
    z_gm.set_global_buffer(z + first)

    # A local tensor is an address in UB, in bytes, and a number of elements.
    size = TILE * x.dtype.sizeof()
    left = asc.LocalTensor(x.dtype, asc.TPosition.VECIN, 0, TILE)
    right = asc.LocalTensor(x.dtype, asc.TPosition.VECIN, size, TILE)

    for at in range(0, TILES * TILE, TILE):
        asc.data_copy(left, x_gm[at:], TILE)
        asc.data_copy(right, y_gm[at:], TILE)
        asc.set_flag(HardEvent.MTE2_V)  # The copies are over...
        asc.wait_flag(HardEvent.MTE2_V)  # ...before the vector unit goes on.

        asc.add(left, left, right, TILE)
        asc.set_flag(HardEvent.V_MTE3)
        asc.wait_flag(HardEvent.V_MTE3)

        asc.data_copy(z_gm[at:], left, TILE)
        asc.set_flag(HardEvent.MTE3_MTE2)  # The next turn overwrites `left`.
        asc.wait_flag(HardEvent.MTE3_MTE2)


if __name__ == "__main__":
    x, y = np.random.default_rng(0).random((2, BLOCKS * TILES * TILE), np.float32)
    z = np.empty_like(x)
    add[BLOCKS](x, y, z)
    np.testing.assert_array_equal(z, x + y)
    print(add.emit(x, y, z))
    print("That Ascend C matches NumPy.")
