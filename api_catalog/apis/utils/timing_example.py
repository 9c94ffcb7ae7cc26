"""Reads the clock before and after a copy. On the model the ticks are the host's time."""

import numpy as np

import asc
from asc import PipeID


@asc.jit(soc="950")
def time_copy(ticks: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(x.dtype, 4096)
    ticks.set_value(0, asc.debug.clock())
    asc.data_copy(tile, x, 4096)
    asc.pipe_barrier(PipeID.PIPE_ALL)  # The clock waits for no pipe.
    ticks.set_value(1, asc.debug.clock())


ticks = np.zeros(2, np.uint64)
time_copy[1](ticks, np.ones(4096, np.float32))
np.testing.assert_array_less(ticks[0], ticks[1])
