"""Doubles an array of any length, with all the threads of all the blocks taking turns."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def double(y: asc.GlobalAddress, x: asc.GlobalAddress, n: int) -> None:
    first = simt.block_idx().x * simt.block_dim().x + simt.thread_idx().x
    for i in range(first, n, simt.grid_dim().x * simt.block_dim().x):
        y[i] = 2 * x[i]


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress, n: int) -> None:
    asc.vf_call(double, 64, y, x, n)  # 64 threads in each block.


x, y = np.arange(1000, dtype=np.float32), np.zeros(1000, np.float32)
kernel[4](y, x, x.size)
np.testing.assert_array_equal(y, 2 * x)
