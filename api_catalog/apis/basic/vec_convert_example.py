"""Rounds floats to the nearest integers, with ties to even."""

import numpy as np

import asc


@asc.jit
def to_integers(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    floats, integers = asc.LocalTensorAuto(asc.float32, 64), asc.LocalTensorAuto(asc.int32, 64)
    asc.data_copy(floats, x, 64)
    asc.cast(integers, floats, asc.RoundMode.CAST_RINT, 64)
    asc.data_copy(y, integers, 64)


x, y = np.arange(-8, 8, 0.25, dtype=np.float32), np.zeros(64, np.int32)
to_integers[1](y, x)
np.testing.assert_array_equal(y, np.rint(x))
