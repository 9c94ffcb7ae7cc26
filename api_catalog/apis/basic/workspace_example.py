"""Reverses the rows of a matrix in place, by way of the author's part of a workspace."""

import numpy as np

import asc


@asc.jit
def reverse_rows(x: asc.GlobalTensor, workspace: asc.GlobalAddress) -> None:
    asc.set_sys_workspace(workspace)
    parked = asc.GlobalTensor()
    parked.set_global_buffer(asc.get_user_workspace(workspace).reinterpret_cast(x.dtype))

    own, last = asc.get_block_idx(), asc.get_block_num() - 1
    row = asc.LocalTensorAuto(x.dtype, 64)
    asc.data_copy(row, x[own * 64 :], 64)
    asc.data_copy(parked[own * 64 :], row, 64)
    asc.sync_all()
    asc.data_copy(row, parked[(last - own) * 64 :], 64)
    asc.data_copy(x[own * 64 :], row, 64)


x = np.arange(4 * 64, dtype=np.float32).reshape(4, 64)
expected = x[::-1].copy()
reverse_rows[4](x, np.zeros((16 << 20) + x.nbytes, np.uint8))  # The system has the first 16 MiB.
np.testing.assert_array_equal(x, expected)
