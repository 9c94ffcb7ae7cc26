"""Transposes a matrix of 16 by 16 elements."""

import numpy as np

import asc


@asc.jit
def transpose(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 256), asc.LocalTensorAuto(x.dtype, 256)
    asc.data_copy(source, x, 256)
    asc.transpose(result, source)
    asc.data_copy(y, result, 256)


x, y = np.arange(256, dtype=np.float16).reshape(16, 16), np.zeros((16, 16), np.float16)
transpose[1](y, x)
np.testing.assert_array_equal(y, x.T)
