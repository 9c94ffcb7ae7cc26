"""Takes the square root of each float16."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def root(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    y[own] = simt.hsqrt(x[own])


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(root, 64, y, x)  # The threads come first.


x, y = np.arange(64, dtype=np.float16), np.zeros(64, np.float16)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.sqrt(x))
