"""Applies SwiGLU: each value is weighed by the swish of its gate."""

import numpy as np

import asc


@asc.jit
def swiglu(y: asc.GlobalTensor, values: asc.GlobalTensor, gates: asc.GlobalTensor) -> None:
    value, gate, result = (asc.LocalTensorAuto(y.dtype, 64) for _ in range(3))
    asc.data_copy(value, values, 64)
    asc.data_copy(gate, gates, 64)
    asc.adv.swiglu(result, value, gate, beta=1.0)
    asc.data_copy(y, result, 64)


values, gates = np.random.default_rng(0).standard_normal((2, 64), np.float32)
y = np.zeros(64, np.float32)
swiglu[1](y, values, gates)
np.testing.assert_allclose(y, values * gates / (1 + np.exp(-gates)), atol=1e-5)
