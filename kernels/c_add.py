"""Adds two arrays of any length in the C layer, with double buffering by hand."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc
from asc import PipeID, c

BUFFERS = 2
TILE_BYTES = 40 * 1024
MAX_BLOCKS = 48
LOADS, VECTOR, STORES = PipeID.PIPE_MTE2, PipeID.PIPE_V, PipeID.PIPE_MTE3


@asc.jit
def add_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, z: asc.GlobalAddress, n: int) -> None:
    """z = x + y. The blocks take the tiles in turn, and each sum takes the place of its x."""
    c.init()
    width = x.dtype.sizeof()
    tile = TILE_BYTES // width
    x_tiles = asc.local_array(x.dtype, BUFFERS * tile, "UB")
    y_tiles = asc.local_array(x.dtype, BUFFERS * tile, "UB")

    for buffer in range(BUFFERS):
        c.sync_notify(STORES, LOADS, buffer)  # It is free.
    turn = 0
    for start in range(c.get_block_idx() * tile, n, c.get_block_num() * tile):
        count = min(tile, n - start)
        x_tile, y_tile = x_tiles + turn * tile, y_tiles + turn * tile

        c.sync_wait(STORES, LOADS, turn)
        c.copy_gm2ub_align(x_tile, x + start, count * width)
        c.copy_gm2ub_align(y_tile, y + start, count * width)
        c.sync_notify(LOADS, VECTOR)

        c.sync_wait(LOADS, VECTOR)
        c.add(x_tile, x_tile, y_tile, count)
        c.sync_notify(VECTOR, STORES)

        c.sync_wait(VECTOR, STORES)
        c.copy_ub2gm_align(z + start, x_tile, count * width)
        c.sync_notify(STORES, LOADS, turn)
        turn = (turn + 1) % BUFFERS
    for buffer in range(BUFFERS):
        c.sync_wait(STORES, LOADS, buffer)


def add(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """x + y, for two contiguous arrays of one shape."""
    if x.shape != y.shape:
        raise ValueError(f"x is {x.shape} and y is {y.shape}. Give two arrays of one shape.")
    z = np.empty_like(x)
    add_kernel[min(MAX_BLOCKS, x.nbytes // TILE_BYTES + 1)](x, y, z, x.size)
    return z


if __name__ == "__main__":
    # More tiles than the one block has buffers, so that each buffer is used again.
    ones = np.ones(3 * TILE_BYTES // 4, np.float32)
    add_kernel[1](ones, ones, twos := np.empty_like(ones), ones.size)
    print("1 + 1 =", twos.mean())
