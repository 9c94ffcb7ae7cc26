"""Reverses an array in place: every thread of the block reads before any writes."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def reverse(x: asc.GlobalAddress) -> None:
    block = simt.this_thread_block()
    own = block.thread_rank()
    value = x[block.num_threads() - 1 - own]
    block.sync()
    x[own] = value


@asc.jit(soc="950")
def kernel(x: asc.GlobalAddress) -> None:
    asc.vf_call(reverse, 64, x)  # The threads come first.


x = np.arange(64, dtype=np.int32)
kernel[1](x)
np.testing.assert_array_equal(x, np.arange(64)[::-1])
