"""Sums each row of 32, which is one warp's."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def sum_row(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    total = simt.reduce_add(x[own])
    if simt.laneid() == 0:
        y[own // 32] = total


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(sum_row, 128, y, x)  # The threads come first.


x, y = np.arange(128, dtype=np.int32).reshape(4, 32), np.zeros(4, np.int32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x.sum(axis=1))
