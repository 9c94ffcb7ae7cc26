"""Asks the 950 for quotients that are correctly rounded, subnormal ones too."""

import numpy as np

import asc

EXACT = asc.DivConfig(asc.DivAlgo.PRECISION_0ULP_FTZ_FALSE)


@asc.jit(soc="950")
def divide(z: asc.GlobalTensor, x: asc.GlobalTensor, y: asc.GlobalTensor) -> None:
    a, b = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(a, x, 64)
    asc.data_copy(b, y, 64)
    asc.div(a, a, b, 64, config=EXACT)
    asc.data_copy(z, a, 64)


x, y = np.random.default_rng(0).random((2, 64), np.float32)
z = np.zeros_like(x)
divide[1](z, x, y)
np.testing.assert_array_equal(z, x / y)
