"""Doubles each row in its own block, waits for all the blocks, and then reads another's row."""

import numpy as np

import asc


@asc.jit
def double_and_reverse(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    own, last = asc.get_block_idx(), asc.get_block_num() - 1
    row = asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(row, x[own * 64 :], 64)
    asc.muls(row, row, 2, 64)
    asc.data_copy(x[own * 64 :], row, 64)
    asc.sync_all()  # Without it, the checker reports a race between cores.
    asc.data_copy(row, x[(last - own) * 64 :], 64)
    asc.data_copy(y[own * 64 :], row, 64)


x = np.arange(4 * 64, dtype=np.float32).reshape(4, 64)
y = np.zeros_like(x)
double_and_reverse[4](y, x.copy())
np.testing.assert_array_equal(y, 2 * x[::-1])
