"""Orders a copy in, a vector call and a copy out, which run on three pipes."""

import numpy as np

import asc
from asc import PipeID, c


@asc.jit
def double(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    c.init()
    tile = asc.local_array(asc.float32, 64, "UB")
    c.copy_gm2ub(tile, x, 64 * 4)
    c.sync_notify(PipeID.PIPE_MTE2, PipeID.PIPE_V)  # Once the copy is over...
    c.sync_wait(PipeID.PIPE_MTE2, PipeID.PIPE_V)  # ...the vector unit may go on.
    c.add(tile, tile, tile, 64)
    c.sync()  # Simpler and slower: every pipe waits for every other.
    c.copy_ub2gm(y, tile, 64 * 4)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
double[1](y, x)
np.testing.assert_array_equal(y, 2 * x)
