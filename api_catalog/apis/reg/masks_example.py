"""Doubles 100 elements. The mask of each turn has those that are left, so the last has 36."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def double(tile: asc.LocalAddress, count: int) -> None:
    value, left = reg.RegTensor(tile.dtype), count
    for turn in range(asc.ceildiv(count, 64)):
        mask, left = reg.update_mask(left, tile.dtype)
        reg.load_align(value, tile + turn * 64)
        reg.add(value, value, value, mask)
        reg.store_align(tile + turn * 64, value, mask)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor, count: int) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 128)
    asc.data_copy(tile, x, 128)
    asc.vf_call(double, tile, count)
    asc.data_copy(y, tile, 128)


x, y = np.arange(128, dtype=np.float32), np.zeros(128, np.float32)
kernel[1](y, x, 100)
np.testing.assert_array_equal(y, np.where(x < 100, 2 * x, x))
