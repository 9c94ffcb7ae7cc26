"""Hands a scalar from one block to the next, which works only once it has left the data cache."""

import numpy as np

import asc

LINE = 16  # The int32 elements of a cache line. Two cores must not store into one line.


@asc.jit
def rotate(out: asc.GlobalTensor, shared: asc.GlobalTensor) -> None:
    own = asc.get_block_idx()
    shared.set_value(own * LINE, 100 + own)
    asc.data_cache_clean_and_invalid(
        asc.CacheLine.SINGLE_CACHE_LINE, asc.DcciDst.CACHELINE_OUT, shared[own * LINE :]
    )
    asc.sync_all()
    neighbour = (own + 1) % asc.get_block_num()
    out.set_value(own * LINE, shared.get_value(neighbour * LINE))


out, shared = np.zeros((2, 4, LINE), np.int32)
rotate[4](out, shared)
np.testing.assert_array_equal(out[:, 0], np.roll(100 + np.arange(4), -1))
