"""Has each core of a mixed block, which is one cube core and two vector cores, sign a row."""

import numpy as np

import asc


@asc.jit(kernel_type=asc.KernelType.MIX_AIC_1_2)
def sign(rows: asc.GlobalTensor) -> None:
    if asc.ascend_is_aic():
        rows.set_value(0, ord("C"))
    if asc.ascend_is_aiv():
        rows.set_value((1 + asc.get_sub_block_idx()) * 64, ord("V"))


rows = np.zeros((3, 64), np.uint8)  # A row is a cache line, so no two cores share one.
sign[1](rows)
np.testing.assert_array_equal(rows[:, 0], list(b"CVV"))
