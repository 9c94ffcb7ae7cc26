"""Multiplies two matrices of one fractal each: through L1, to L0A and L0B, and out of L0C."""

import numpy as np

import asc
from asc import HardEvent, TPosition

SIDE = 16
SIZE = SIDE * SIDE


@asc.jit
def multiply(c: asc.GlobalTensor, a: asc.GlobalTensor, b: asc.GlobalTensor) -> None:
    a_l1 = asc.LocalTensor(asc.float16, TPosition.A1, 0, SIZE)
    b_l1 = asc.LocalTensor(asc.float16, TPosition.B1, 2 * SIZE, SIZE)
    left = asc.LocalTensor(asc.float16, TPosition.A2, 0, SIZE)
    right = asc.LocalTensor(asc.float16, TPosition.B2, 0, SIZE)
    product = asc.LocalTensor(asc.float32, TPosition.CO1, 0, SIZE)

    asc.data_copy(a_l1, a, SIZE)  # Larger matrices need Nd2NzParams, to become fractals.
    asc.data_copy(b_l1, b, SIZE)
    asc.set_flag(HardEvent.MTE2_MTE1)
    asc.wait_flag(HardEvent.MTE2_MTE1)

    asc.load_data(left, a_l1, asc.LoadData2DParams(repeat_times=1))
    asc.load_data(right, b_l1, asc.LoadData2DParams(repeat_times=1, if_transpose=True))
    asc.set_flag(HardEvent.MTE1_M)
    asc.wait_flag(HardEvent.MTE1_M)

    asc.mmad(product, left, right, asc.MmadParams(m=SIDE, n=SIDE, k=SIDE))
    asc.set_flag(HardEvent.M_FIX)
    asc.wait_flag(HardEvent.M_FIX)

    rows = asc.FixpipeParamsV220(n_size=SIDE, m_size=SIDE, src_stride=SIDE, dst_stride=SIDE)
    asc.fixpipe(c, product, rows)


a, b = np.random.default_rng(0).integers(-4, 5, (2, SIDE, SIDE)).astype(np.float16)
c = np.zeros((SIDE, SIDE), np.float32)
multiply[1](c, a, b)
np.testing.assert_array_equal(c, a @ b)
