"""Sums each of eight rows. A row of 64 float32 is one repeat."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def sum_rows(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    rows, sums = asc.local_array(asc.float32, 512, "UB"), asc.local_array(asc.float32, 8, "UB")
    c.copy_gm2ub(rows, x, 512 * 4)
    c.repeat_reduce_sum(sums, rows, 512)
    c.copy_ub2gm(y, sums, 8 * 4)


x, y = np.arange(512, dtype=np.float32).reshape(8, 64), np.zeros(8, np.float32)
sum_rows[1](y, x)
np.testing.assert_array_equal(y, x.sum(axis=1))
