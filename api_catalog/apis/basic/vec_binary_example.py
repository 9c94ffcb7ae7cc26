"""Adds two arrays by a count, and then multiplies by repeats, under a mask."""

import numpy as np

import asc


@asc.jit
def combine(z: asc.GlobalTensor, x: asc.GlobalTensor, y: asc.GlobalTensor) -> None:
    a, b = asc.LocalTensorAuto(x.dtype, 128), asc.LocalTensorAuto(y.dtype, 128)
    asc.data_copy(a, x, 128)
    asc.data_copy(b, y, 128)
    asc.add(a, a, b, count=128)
    # A repeat is 256 bytes, or 64 float32. This takes the first 10 of each of two.
    asc.mul(a, a, b, mask=10, repeat_times=2, repeat_params=asc.BinaryRepeatParams())
    asc.data_copy(z, a, 128)


x, y = np.random.default_rng(0).random((2, 2, 64), np.float32)
z = np.zeros_like(x)
combine[1](z, x, y)
np.testing.assert_array_equal(z, np.where(np.arange(64) < 10, (x + y) * y, x + y))
