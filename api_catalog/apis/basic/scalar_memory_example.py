"""Has eight blocks store into one cache line, which only a store that bypasses the cache may do."""

import numpy as np

import asc


@asc.jit
def squares(out: asc.GlobalAddress) -> None:
    own = asc.get_block_idx()
    asc.write_gm_by_pass_d_cache(out + own, own * own)


out = np.zeros(8, np.int32)
squares[8](out)
np.testing.assert_array_equal(out, np.arange(8) ** 2)
