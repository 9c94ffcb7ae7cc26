"""Copies columns 16 to 31 of a matrix, as one burst for each row."""

import numpy as np

import asc

ROWS, COLUMNS, WIDTH = 8, 64, 16
PER_BLOCK = 8  # Bursts and gaps count blocks of 32 bytes, which hold eight float32.


@asc.jit
def crop(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(asc.float32, ROWS * WIDTH)
    gap = (COLUMNS - WIDTH) // PER_BLOCK
    bursts = asc.DataCopyParams(block_count=ROWS, block_len=WIDTH // PER_BLOCK, src_stride=gap)
    asc.data_copy(tile, x[16:], bursts)
    asc.data_copy(y, tile, ROWS * WIDTH)


x = np.arange(ROWS * COLUMNS, dtype=np.float32).reshape(ROWS, COLUMNS)
y = np.zeros((ROWS, WIDTH), np.float32)
crop[1](y, x)
np.testing.assert_array_equal(y, x[:, 16:32])
