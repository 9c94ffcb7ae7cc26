"""Cuts a row-major matrix into the strips of 16 columns that the cube unit reads."""

import numpy as np

import asc
from asc import TPosition

ROWS, COLUMNS = 16, 48


@asc.jit(insert_sync=True)
def to_strips(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    strips = asc.LocalTensor(asc.float16, TPosition.A1, 0, ROWS * COLUMNS)
    layout = asc.Nd2NzParams(
        nd_num=1,
        n_value=ROWS,
        d_value=COLUMNS,
        src_d_value=COLUMNS,
        dst_nz_c0_stride=ROWS,
        dst_nz_n_stride=1,
    )
    asc.data_copy(strips, x, layout)
    asc.data_copy(y, strips, ROWS * COLUMNS)


x = np.arange(ROWS * COLUMNS, dtype=np.float16).reshape(ROWS, COLUMNS)
y = np.zeros((3, ROWS, 16), np.float16)
to_strips[1](y, x)
np.testing.assert_array_equal(y, np.split(x, 3, axis=1))
