"""Doubles an array through two queues, whose two buffers each let copies overlap the arithmetic."""

import numpy as np

import asc
from asc import TPosition

TILE = 64


@asc.jit
def double(y: asc.GlobalTensor, x: asc.GlobalTensor, n: int) -> None:
    pipe = asc.TPipe()
    inputs, outputs = asc.TQue(TPosition.VECIN, 2), asc.TQue(TPosition.VECOUT, 2)
    pipe.init_buffer(inputs, 2, TILE * x.dtype.sizeof())
    pipe.init_buffer(outputs, 2, TILE * x.dtype.sizeof())
    for at in range(0, n, TILE):
        loaded = inputs.alloc_tensor(x.dtype)
        asc.data_copy(loaded, x[at:], TILE)
        inputs.enque(loaded)

        source, result = inputs.deque(x.dtype), outputs.alloc_tensor(x.dtype)
        asc.muls(result, source, 2, TILE)
        inputs.free_tensor(source)
        outputs.enque(result)

        finished = outputs.deque(x.dtype)
        asc.data_copy(y[at:], finished, TILE)
        outputs.free_tensor(finished)


x, y = np.arange(4 * TILE, dtype=np.float32), np.zeros(4 * TILE, np.float32)
double[1](y, x, x.size)
np.testing.assert_array_equal(y, 2 * x)
