"""Passes one buffer from pipe to pipe under a mutex, with no flags."""

import numpy as np

import asc
from asc import PipeID, TPosition


@asc.jit(soc="950")
def double(y: asc.GlobalTensor, x: asc.GlobalTensor, n: int) -> None:
    tile = asc.LocalTensor(x.dtype, TPosition.VECCALC, 0, 64)
    mutex = asc.alloc_mutex_id()
    for at in range(0, n, 64):
        asc.mutex_lock(mutex, PipeID.PIPE_MTE2)
        asc.data_copy(tile, x[at:], 64)
        asc.mutex_unlock(mutex, PipeID.PIPE_MTE2)

        asc.mutex_lock(mutex, PipeID.PIPE_V)
        asc.muls(tile, tile, 2, 64)
        asc.mutex_unlock(mutex, PipeID.PIPE_V)

        asc.mutex_lock(mutex, PipeID.PIPE_MTE3)
        asc.data_copy(y[at:], tile, 64)
        asc.mutex_unlock(mutex, PipeID.PIPE_MTE3)
    asc.release_mutex_id(mutex)


x, y = np.arange(256, dtype=np.float32), np.zeros(256, np.float32)
double[1](y, x, x.size)
np.testing.assert_array_equal(y, 2 * x)
