"""Doubles an array that is read only once, and so keeps it out of the core's cache."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def double(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    simt.stcg(y + own, 2 * simt.ldcg(x + own))


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(double, 64, y, x)  # The threads come first.


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, 2 * x)
