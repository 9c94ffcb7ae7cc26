"""Pads rows of 5 elements to 8, which is a whole block."""

import numpy as np

import asc


@asc.jit
def pad_rows(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(asc.float32, 3 * 8)
    rows = asc.DataCopyExtParams(block_count=3, block_len=5 * x.dtype.sizeof())  # In bytes.
    padding = asc.DataCopyPadExtParams(x.dtype, is_pad=True, right_padding=3, padding_value=-1)
    asc.data_copy_pad(tile, x, rows, padding)
    asc.data_copy(y, tile, 3 * 8)


x, y = np.arange(15, dtype=np.float32).reshape(3, 5), np.zeros((3, 8), np.float32)
pad_rows[1](y, x)
np.testing.assert_array_equal(y, np.pad(x, ((0, 0), (0, 3)), constant_values=-1))
