"""Sums each of eight rows. A row of 64 float32 is one repeat."""

import numpy as np

import asc


@asc.jit
def sum_rows(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    rows, sums = asc.LocalTensorAuto(x.dtype, 8 * 64), asc.LocalTensorAuto(x.dtype, 8)
    asc.data_copy(rows, x, 8 * 64)
    asc.whole_reduce_sum(
        sums, rows, mask=64, repeat_time=8, dst_rep_stride=1, src_blk_stride=1, src_rep_stride=8
    )
    asc.data_copy(y, sums, 8)


x, y = np.random.default_rng(0).random((8, 64), np.float32), np.zeros(8, np.float32)
sum_rows[1](y, x)
np.testing.assert_allclose(y, x.sum(axis=1), rtol=1e-6)
