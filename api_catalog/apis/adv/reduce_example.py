"""Sums a matrix along each of its axes. In a pattern, R is the axis that is reduced."""

import numpy as np

import asc


@asc.jit
def sums(of_rows: asc.GlobalTensor, of_columns: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    matrix, result = asc.LocalTensorAuto(x.dtype, 8 * 32), asc.LocalTensorAuto(x.dtype, 32)
    asc.data_copy(matrix, x, 8 * 32)
    asc.adv.reduce_sum(result, matrix, [8, 32], True, asc.adv.ReducePattern.AR)
    asc.data_copy(of_rows, result, 8)
    asc.adv.reduce_sum(result, matrix, [8, 32], True, asc.adv.ReducePattern.RA)
    asc.data_copy(of_columns, result, 32)


x = np.arange(8 * 32, dtype=np.float32).reshape(8, 32)
of_rows, of_columns = np.zeros(8, np.float32), np.zeros(32, np.float32)
sums[1](of_rows, of_columns, x)
np.testing.assert_array_equal(of_rows, x.sum(axis=1))
np.testing.assert_array_equal(of_columns, x.sum(axis=0))
