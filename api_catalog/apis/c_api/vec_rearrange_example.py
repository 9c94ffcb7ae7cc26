"""Transposes a matrix of 16 by 16 elements."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def transpose(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    source, result = asc.local_array(x.dtype, 256, "UB"), asc.local_array(x.dtype, 256, "UB")
    c.copy_gm2ub(source, x, 256 * 2)
    c.transpose(result, source)
    c.copy_ub2gm(y, result, 256 * 2)


x, y = np.arange(256, dtype=np.int16).reshape(16, 16), np.zeros((16, 16), np.int16)
transpose[1](y, x)
np.testing.assert_array_equal(y, x.T)
