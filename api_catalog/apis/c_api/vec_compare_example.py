"""Compares each element with a threshold, which gives one bit for each."""

import numpy as np

import asc
from asc import c


@asc.jit(insert_sync=True)
def above(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    tile, bits = asc.local_array(asc.float32, 256, "UB"), asc.local_array(asc.uint8, 32, "UB")
    c.copy_gm2ub(tile, x, 256 * 4)
    c.gt_scalar(
        bits,
        tile,
        0.5,
        repeat=4,
        dst_block_stride=1,
        src_block_stride=1,
        dst_repeat_stride=8,
        src_repeat_stride=8,
    )
    c.copy_ub2gm(y, bits, 32)


x, y = np.random.default_rng(0).random(256, np.float32), np.zeros(32, np.uint8)
above[1](y, x)
np.testing.assert_array_equal(y, np.packbits(x > 0.5, bitorder="little"))
