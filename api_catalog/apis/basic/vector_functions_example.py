"""Fetches elements with eight threads, and then squares them in a register."""

import numpy as np

import asc
from asc import reg, simt


@asc.jit(vf="simt")
def fetch(tile: asc.LocalAddress, table: asc.GlobalAddress, indices: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    tile[own] = table[indices[own]]


@asc.jit(vf="simd")
def square(tile: asc.LocalAddress, count: int) -> None:
    value = reg.RegTensor(tile.dtype)
    mask, _ = reg.update_mask(count, tile.dtype)
    reg.load_align(value, tile)
    reg.mul(value, value, value, mask)
    reg.store_align(tile, value, mask)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, table: asc.GlobalAddress, indices: asc.GlobalAddress) -> None:
    tile = asc.LocalTensorAuto(y.dtype, 8)
    asc.vf_call(fetch, 8, tile, table, indices)  # The threads come first.
    asc.vf_call(square, tile, 8)  # A tensor is passed as its address.
    asc.data_copy(y, tile, 8)


table, indices = np.arange(100, dtype=np.float32), np.arange(0, 80, 10, dtype=np.int32)
y = np.zeros(8, np.float32)
kernel[1](y, table, indices)
np.testing.assert_array_equal(y, table[indices] ** 2)
