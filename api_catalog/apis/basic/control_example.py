"""Clears bit 48 of the control register, so that float16 saturates and does not overflow."""

import numpy as np

import asc


@asc.jit
def square(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(asc.float16, 16)
    asc.data_copy(tile, x, 16)
    before = asc.get_ctrl_spr(48, 48)
    asc.set_ctrl_spr(48, 48, 0)
    asc.mul(tile, tile, tile, 16)
    asc.set_ctrl_spr(48, 48, before)
    asc.data_copy(y, tile, 16)


x, y = np.arange(0, 512, 32, dtype=np.float16), np.zeros(16, np.float16)
square[1](y, x)
np.testing.assert_array_equal(y, np.minimum(x.astype(np.float32) ** 2, np.finfo(np.float16).max))
