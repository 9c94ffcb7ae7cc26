"""Divides each row by its root mean square, with a tiling from the host."""

import numpy as np

import asc
from asc.lib import host

ROWS, COLUMNS, EPSILON = 8, 64, 1e-5


@asc.jit
def rms_norm(
    y: asc.GlobalTensor, x: asc.GlobalTensor, gamma: asc.GlobalTensor, tiling: asc.adv.RmsNormTiling
) -> None:
    source, result = (asc.LocalTensorAuto(x.dtype, ROWS * COLUMNS) for _ in range(2))
    factors = asc.LocalTensorAuto(x.dtype, COLUMNS)
    asc.data_copy(source, x, ROWS * COLUMNS)
    asc.data_copy(factors, gamma, COLUMNS)
    asc.adv.rmsnorm(result, source, factors, EPSILON, tiling)
    asc.data_copy(y, result, ROWS * COLUMNS)


random = np.random.default_rng(0)
x, gamma = random.random((1, ROWS, COLUMNS), np.float32), random.random(COLUMNS, np.float32)
y, tiling = np.zeros_like(x), asc.adv.RmsNormTiling()
assert host.get_rms_norm_tiling_info(x.shape, x.shape, 32768, x.itemsize, tiling)
rms_norm[1](y, x, gamma, tiling)
np.testing.assert_allclose(
    y, x / np.sqrt(np.mean(x * x, axis=-1, keepdims=True) + EPSILON) * gamma, rtol=1e-5
)
