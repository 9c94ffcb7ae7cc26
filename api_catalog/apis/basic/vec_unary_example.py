"""Computes softplus, which is `ln(1 + exp(x))`."""

import numpy as np

import asc


@asc.jit
def softplus(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(tile, x, 64)
    asc.exp(tile, tile, 64)
    asc.adds(tile, tile, 1, 64)
    asc.ln(tile, tile, 64)
    asc.data_copy(y, tile, 64)


x, y = np.linspace(-2, 2, 64, dtype=np.float32), np.zeros(64, np.float32)
softplus[1](y, x)
np.testing.assert_allclose(y, np.logaddexp(0, x), rtol=1e-5)
