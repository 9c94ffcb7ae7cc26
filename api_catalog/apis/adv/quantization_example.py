"""Quantises floats to int8, which saturates."""

import numpy as np

import asc


@asc.jit
def quantise(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    floats, narrow = asc.LocalTensorAuto(asc.float16, 128), asc.LocalTensorAuto(asc.int8, 128)
    asc.data_copy(floats, x, 128)
    asc.adv.quant(narrow, floats, scale=4.0, offset=3.0)
    asc.data_copy(y, narrow, 128)


x, y = np.arange(-40, 40, 0.625, dtype=np.float16), np.zeros(128, np.int8)
quantise[1](y, x)
np.testing.assert_array_equal(y, np.clip(np.rint(x * 4 + 3), -128, 127))
