"""Rounds floats to the nearest integers, with ties to even."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def to_integer(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    y[own] = simt.float2int_rn(x[own])


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(to_integer, 64, y, x)  # The threads come first.


x, y = np.arange(-8, 8, 0.25, dtype=np.float32), np.zeros(64, np.int32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.rint(x))
