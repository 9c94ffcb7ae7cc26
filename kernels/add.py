"""Adds two arrays of any length, with double buffering."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc

BUFFERS = 2
TILE_BYTES = 30 * 1024
"""Six such buffers fill UB, but for the part that Ascend C reserves."""
MAX_BLOCKS = 48


@asc.jit
def add_kernel(
    x: asc.GlobalAddress,
    y: asc.GlobalAddress,
    z: asc.GlobalAddress,
    length: int,
    tile: asc.ConstExpr[int],
) -> None:
    """z = x + y. Each block takes one run of whole tiles, and the last tile may be short."""
    dtype = x.dtype
    x_gm, y_gm, z_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x, length)
    y_gm.set_global_buffer(y, length)
    z_gm.set_global_buffer(z, length)

    pipe = asc.TPipe()
    x_queue = asc.TQue(asc.TPosition.VECIN, 1)
    y_queue = asc.TQue(asc.TPosition.VECIN, 1)
    z_queue = asc.TQue(asc.TPosition.VECOUT, 1)
    for queue in (x_queue, y_queue, z_queue):
        pipe.init_buffer(queue, BUFFERS, tile * dtype.sizeof())

    share = asc.ceildiv(asc.ceildiv(length, tile), asc.get_block_num()) * tile
    first = asc.get_block_idx() * share
    for start in range(first, min(first + share, length), tile):
        count = min(tile, length - start)
        copy_in(x_queue, x_gm[start:], count)
        copy_in(y_queue, y_gm[start:], count)

        x_tile = x_queue.deque(dtype)
        y_tile = y_queue.deque(dtype)
        z_tile = z_queue.alloc_tensor(dtype)
        asc.add(z_tile, x_tile, y_tile, count)
        z_queue.enque(z_tile)
        x_queue.free_tensor(x_tile)
        y_queue.free_tensor(y_tile)

        copy_out(z_gm[start:], z_queue, count)


@asc.jit
def copy_in(queue: asc.TQue, source: asc.GlobalTensor, count: int) -> None:
    """Fills one of the queue's buffers with `count` elements, and enqueues it."""
    dtype = source.dtype
    tile = queue.alloc_tensor(dtype)
    burst = asc.DataCopyExtParams(1, count * dtype.sizeof())
    asc.data_copy_pad(tile, source, burst, asc.DataCopyPadExtParams(dtype))
    queue.enque(tile)


@asc.jit
def copy_out(target: asc.GlobalTensor, queue: asc.TQue, count: int) -> None:
    """Stores `count` elements of the queue's next buffer, and frees it."""
    tile = queue.deque(target.dtype)
    asc.data_copy_pad(target, tile, asc.DataCopyExtParams(1, count * target.dtype.sizeof()))
    queue.free_tensor(tile)


def add(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """x + y, for two contiguous arrays of one shape."""
    if x.shape != y.shape:
        raise ValueError(f"x is {x.shape} and y is {y.shape}. Give two arrays of one shape.")
    z = np.empty_like(x)
    tile = TILE_BYTES // x.itemsize
    add_kernel[min(MAX_BLOCKS, x.size // tile + 1)](x, y, z, x.size, tile)
    return z
