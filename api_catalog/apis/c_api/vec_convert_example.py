"""Narrows float32 to the nearest float16."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def narrow(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    wide, halves = asc.local_array(asc.float32, 64, "UB"), asc.local_array(asc.float16, 64, "UB")
    c.copy_gm2ub(wide, x, 64 * 4)
    c.float2half(halves, wide, 64)
    c.copy_ub2gm(y, halves, 64 * 2)


x, y = np.random.default_rng(0).random(64, np.float32), np.zeros(64, np.float16)
narrow[1](y, x)
np.testing.assert_array_equal(y, x.astype(np.float16))
