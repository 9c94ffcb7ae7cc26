"""Computes `x * y - x`, with one operator in each statement."""

import numpy as np

import asc


@asc.jit
def combine(z: asc.GlobalTensor, x: asc.GlobalTensor, y: asc.GlobalTensor) -> None:
    a, b, result = (asc.LocalTensorAuto(x.dtype, 64) for _ in range(3))
    asc.data_copy(a, x, 64)
    asc.data_copy(b, y, 64)
    result[:] = a * b
    result -= a
    asc.data_copy(z, result, 64)


x, y = np.random.default_rng(0).random((2, 64), np.float32)
z = np.zeros_like(x)
combine[1](z, x, y)
np.testing.assert_array_equal(z, x * y - x)
