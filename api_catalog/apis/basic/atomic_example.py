"""Sums the rows of a matrix: each block adds its own row to the result as it copies it out."""

import numpy as np

import asc


@asc.jit
def sum_rows(total: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    row = asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(row, x[asc.get_block_idx() * 64 :], 64)
    asc.set_atomic_add(x.dtype)
    asc.data_copy(total, row, 64)
    asc.disable_dma_atomic()


x, total = np.arange(4 * 64, dtype=np.float32).reshape(4, 64), np.zeros(64, np.float32)
sum_rows[4](total, x)
np.testing.assert_array_equal(total, x.sum(axis=0))
