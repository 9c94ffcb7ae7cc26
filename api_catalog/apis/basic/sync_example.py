"""Orders a copy in, a vector call and a copy out, which run on three pipes."""

import numpy as np

import asc
from asc import HardEvent, PipeID, TPosition


@asc.jit
def negate(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensor(x.dtype, TPosition.VECCALC, 0, 64)
    asc.data_copy(tile, x, 64)
    asc.set_flag(HardEvent.MTE2_V)  # Once the copy is over...
    asc.wait_flag(HardEvent.MTE2_V)  # ...the vector unit may go on.
    asc.muls(tile, tile, -1, 64)
    asc.pipe_barrier(PipeID.PIPE_ALL)  # Simpler and slower: every pipe waits for every other.
    asc.data_copy(y, tile, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
negate[1](y, x)
np.testing.assert_array_equal(y, -x)
