"""Splits numbers into their whole parts and their fractions."""

import numpy as np

import asc


@asc.jit
def split(wholes: asc.GlobalTensor, fractions: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.adv.trunc(result, source)
    asc.data_copy(wholes, result, 64)
    asc.adv.frac(result, source)
    asc.data_copy(fractions, result, 64)


x = np.linspace(-5, 5, 64, dtype=np.float32)
wholes, fractions = np.zeros((2, 64), np.float32)
split[1](wholes, fractions, x)
np.testing.assert_array_equal((fractions, wholes), np.modf(x))
