"""Makes a histogram, with a thread for each element."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def count(bins: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    simt.atomic_add(bins + x[simt.thread_idx().x], 1)


@asc.jit(soc="950")
def kernel(bins: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(count, 256, bins, x)  # The threads come first.


x, bins = np.random.default_rng(0).integers(0, 10, 256, np.int32), np.zeros(10, np.int32)
kernel[1](bins, x)
np.testing.assert_array_equal(bins, np.bincount(x))
