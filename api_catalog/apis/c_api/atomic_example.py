"""Sums the rows of a matrix: each block adds its own row to the result as it copies it out."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def sum_rows(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    row = asc.local_array(asc.float32, 64, "UB")
    c.copy_gm2ub(row, x + c.get_block_idx() * 64, 64 * 4)
    c.set_atomic_add_float()
    c.copy_ub2gm(y, row, 64 * 4)
    c.set_atomic_none()


x, y = np.arange(4 * 64, dtype=np.float32).reshape(4, 64), np.zeros(64, np.float32)
sum_rows[4](y, x)
np.testing.assert_array_equal(y, x.sum(axis=0))
