"""Adds a bias to int32 sums, scales them to float16 and applies a ReLU, in one call."""

import numpy as np

import asc


@asc.jit
def finish(y: asc.GlobalTensor, sums: asc.GlobalTensor, bias: asc.GlobalTensor) -> None:
    a, b = asc.LocalTensorAuto(asc.int32, 64), asc.LocalTensorAuto(asc.int32, 64)
    result = asc.LocalTensorAuto(asc.float16, 64)
    asc.data_copy(a, sums, 64)
    asc.data_copy(b, bias, 64)
    asc.set_deq_scale(0.125)
    asc.add_deq_relu(result, a, b, 64)
    asc.data_copy(y, result, 64)


sums, bias = np.random.default_rng(0).integers(-500, 500, (2, 64), np.int32)
y = np.zeros(64, np.float16)
finish[1](y, sums, bias)
np.testing.assert_array_equal(y, np.maximum((sums + bias) * 0.125, 0))
