"""Makes an arithmetic progression."""

import numpy as np

import asc


@asc.jit
def progression(y: asc.GlobalTensor, first: float, step: float) -> None:
    tile = asc.LocalTensorAuto(y.dtype, 64)
    asc.adv.arange(tile, first, step, 64)
    asc.data_copy(y, tile, 64)


y = np.zeros(64, np.float32)
progression[1](y, -4.0, 0.25)
np.testing.assert_array_equal(y, np.arange(-4, 12, 0.25))
