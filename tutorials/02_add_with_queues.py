"""The same add, with queues.

A queue owns buffers, and sets and waits for the flags as they pass from one pipe to the next. With
two buffers in each, one tile is copied while another is computed.
"""

import numpy as np

import asc

BLOCKS, TILE, TILES, BUFFERS = 8, 256, 4, 2


@asc.jit
def add(x: asc.GlobalAddress, y: asc.GlobalAddress, z: asc.GlobalAddress) -> None:
    first, dtype = asc.get_block_idx() * TILES * TILE, x.dtype
    x_gm, y_gm, z_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x + first)
    y_gm.set_global_buffer(y + first)
    z_gm.set_global_buffer(z + first)

    pipe = asc.TPipe()  # It hands out UB.
    inputs = asc.TQue(asc.TPosition.VECIN, 1)  # From MTE2 to V.
    results = asc.TQue(asc.TPosition.VECOUT, 1)  # From V to MTE3.
    pipe.init_buffer(inputs, BUFFERS, 2 * TILE * dtype.sizeof())
    pipe.init_buffer(results, BUFFERS, TILE * dtype.sizeof())

    for at in range(0, TILES * TILE, TILE):
        both = inputs.alloc_tensor(dtype)  # It waits until the buffer's last reader is done.
        asc.data_copy(both, x_gm[at:], TILE)
        asc.data_copy(both[TILE:], y_gm[at:], TILE)
        inputs.enque(both)

        both, total = inputs.deque(dtype), results.alloc_tensor(dtype)
        asc.add(total, both, both[TILE:], TILE)
        results.enque(total)
        inputs.free_tensor(both)

        total = results.deque(dtype)
        asc.data_copy(z_gm[at:], total, TILE)
        results.free_tensor(total)


if __name__ == "__main__":
    x, y = np.random.default_rng(0).random((2, BLOCKS * TILES * TILE), np.float32)
    z = np.empty_like(x)
    add[BLOCKS](x, y, z)
    np.testing.assert_array_equal(z, x + y)
    print("The add with queues matches NumPy.")
