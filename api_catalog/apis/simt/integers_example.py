"""Counts the ones in each number."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def count_ones(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    y[own] = simt.popc(x[own])


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(count_ones, 64, y, x)  # The threads come first.


x, y = np.random.default_rng(0).integers(0, 2**32, (64, 1), np.uint32), np.zeros(64, np.int32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.unpackbits(x.view(np.uint8), axis=1).sum(axis=1))
