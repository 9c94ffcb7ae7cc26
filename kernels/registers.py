"""Add and softmax in the 950's vector registers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc
from asc import reg
from kernels.add import copy_in, copy_out

REGISTER_BYTES = 256
BUFFERS = 2
TILE_BYTES = 40 * 1024
"""Six such buffers fill the 950's UB."""
MAX_BLOCKS = 48
MAX_COLUMNS = 15 * 1024
"""Four buffers of a row must fit in UB."""


@asc.jit(vf="simd")
def add_tile(z: asc.LocalAddress, x: asc.LocalAddress, y: asc.LocalAddress, count: int) -> None:
    """z = x + y, a register at a time. The last mask leaves out what is past `count`."""
    dtype = x.dtype
    lanes = REGISTER_BYTES // dtype.sizeof()
    a, b = reg.RegTensor(dtype), reg.RegTensor(dtype)
    left = asc.number(count, asc.uint32)
    for start in range(0, count, lanes):
        mask, left = reg.update_mask(left, dtype)
        reg.load_align(a, x + start)
        reg.load_align(b, y + start)
        reg.add(a, a, b, mask)
        reg.store_align(z + start, a, mask)


@asc.jit(soc="950")
def add_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, z: asc.GlobalAddress, n: int) -> None:
    """z = x + y. The blocks take the tiles in turn."""
    dtype = x.dtype
    tile = TILE_BYTES // dtype.sizeof()
    x_gm, y_gm, z_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x, n)
    y_gm.set_global_buffer(y, n)
    z_gm.set_global_buffer(z, n)

    pipe = asc.TPipe()
    x_queue = asc.TQue(asc.TPosition.VECIN, 1)
    y_queue = asc.TQue(asc.TPosition.VECIN, 1)
    z_queue = asc.TQue(asc.TPosition.VECOUT, 1)
    for queue in (x_queue, y_queue, z_queue):
        pipe.init_buffer(queue, BUFFERS, TILE_BYTES)

    for start in range(asc.get_block_idx() * tile, n, asc.get_block_num() * tile):
        count = min(tile, n - start)
        copy_in(x_queue, x_gm[start:], count)
        copy_in(y_queue, y_gm[start:], count)

        x_tile = x_queue.deque(dtype)
        y_tile = y_queue.deque(dtype)
        z_tile = z_queue.alloc_tensor(dtype)
        asc.vf_call(add_tile, z_tile, x_tile, y_tile, count)
        z_queue.enque(z_tile)
        x_queue.free_tensor(x_tile)
        y_queue.free_tensor(y_tile)

        copy_out(z_gm[start:], z_queue, count)


@asc.jit(vf="simd")
def softmax_row(y: asc.LocalAddress, x: asc.LocalAddress, columns: int) -> None:
    """y = softmax(x), in three passes. The maximum and the sum never leave the registers."""
    dtype = x.dtype
    lanes = REGISTER_BYTES // dtype.sizeof()
    value, peak, total = reg.RegTensor(dtype), reg.RegTensor(dtype), reg.RegTensor(dtype)
    every = reg.create_mask(dtype)

    reg.duplicate(peak, -np.inf)
    left = asc.number(columns, asc.uint32)
    for start in range(0, columns, lanes):
        mask, left = reg.update_mask(left, dtype)
        reg.load_align(value, x + start)
        reg.max(peak, peak, value, mask, mode=reg.MaskMergeMode.MERGING)
    reg.reduce(peak, peak, every, reduce_type=asc.ReduceType.MAX)
    reg.duplicate(peak, peak, every)

    reg.duplicate(total, 0.0)
    left = asc.number(columns, asc.uint32)
    for start in range(0, columns, lanes):
        mask, left = reg.update_mask(left, dtype)
        reg.load_align(value, x + start)
        reg.exp_sub(value, value, peak, mask)
        reg.add(total, total, value, every)
        reg.store_align(y + start, value, mask)
    reg.reduce(total, total, every, reduce_type=asc.ReduceType.SUM)
    reg.duplicate(total, total, every)

    # The last pass loads what the second has stored, into another register.
    reg.local_mem_bar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)
    left = asc.number(columns, asc.uint32)
    for start in range(0, columns, lanes):
        mask, left = reg.update_mask(left, dtype)
        reg.load_align(peak, y + start)
        reg.div(value, peak, total, mask)
        reg.store_align(y + start, value, mask)


@asc.jit(soc="950")
def softmax_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, rows: int, columns: int) -> None:
    """y = softmax(x) along the rows, which the blocks take in turn."""
    x_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)

    pipe = asc.TPipe()
    x_queue = asc.TQue(asc.TPosition.VECIN, 1)
    y_queue = asc.TQue(asc.TPosition.VECOUT, 1)
    for queue in (x_queue, y_queue):
        pipe.init_buffer(queue, BUFFERS, columns * x.dtype.sizeof())

    for row in range(asc.get_block_idx(), rows, asc.get_block_num()):
        copy_in(x_queue, x_gm[row * columns :], columns)
        x_row = x_queue.deque(x.dtype)
        y_row = y_queue.alloc_tensor(x.dtype)
        asc.vf_call(softmax_row, y_row, x_row, columns)
        y_queue.enque(y_row)
        x_queue.free_tensor(x_row)
        copy_out(y_gm[row * columns :], y_queue, columns)


def add(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """x + y, for two contiguous arrays of one shape."""
    if x.shape != y.shape:
        raise ValueError(f"x is {x.shape} and y is {y.shape}. Give two arrays of one shape.")
    z = np.empty_like(x)
    add_kernel[min(MAX_BLOCKS, x.nbytes // TILE_BYTES + 1)](x, y, z, x.size)
    return z


def softmax(x: NDArray[np.float32]) -> NDArray[np.float32]:
    """The softmax along the last axis of a contiguous array."""
    columns = x.shape[-1]
    if not 0 < columns <= MAX_COLUMNS:
        raise ValueError(f"a row has {columns} elements, and this kernel takes 1 to {MAX_COLUMNS}.")
    y = np.empty_like(x)
    rows = x.size // columns
    softmax_kernel[max(1, min(MAX_BLOCKS, rows))](x, y, rows, columns)
    return y


if __name__ == "__main__":
    # More rows and tiles than the blocks have buffers, so that each buffer is used again.
    data = np.random.default_rng(0).standard_normal((3 * MAX_BLOCKS, 100), np.float32)
    print("The rows sum to", softmax(data).sum(axis=1).mean())
    ones = np.ones(3 * TILE_BYTES // 4, np.float32)
    add_kernel[1](ones, ones, twos := np.empty_like(ones), ones.size)
    print("1 + 1 =", twos.mean())
