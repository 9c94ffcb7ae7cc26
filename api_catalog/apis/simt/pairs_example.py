"""Packs two floats into a pair of float16, and swaps its halves."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def swap(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    pair = simt.lowhigh2highlow(simt.floats2half2_rn(x[2 * own], x[2 * own + 1]))
    y[2 * own] = simt.low2float(pair)
    y[2 * own + 1] = simt.high2float(pair)


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(swap, 32, y, x)  # The threads come first.


x, y = np.random.default_rng(0).random((32, 2), np.float32), np.zeros((32, 2), np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x[:, ::-1].astype(np.float16))
