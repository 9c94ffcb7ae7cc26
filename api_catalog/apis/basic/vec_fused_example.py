"""Takes a step of gradient descent, with one call for the product and the sum."""

import numpy as np

import asc


@asc.jit
def descend(weights: asc.GlobalTensor, gradient: asc.GlobalTensor, rate: float) -> None:
    w, g = asc.LocalTensorAuto(weights.dtype, 64), asc.LocalTensorAuto(gradient.dtype, 64)
    asc.data_copy(w, weights, 64)
    asc.data_copy(g, gradient, 64)
    asc.axpy(w, g, -rate, 64)
    asc.data_copy(weights, w, 64)


weights, gradient = np.random.default_rng(0).random((2, 64), np.float32)
expected = weights - 0.125 * gradient
descend[1](weights, gradient, 0.125)
np.testing.assert_array_equal(weights, expected)
