"""The softmax of each row of a matrix."""

import numpy as np
from numpy.typing import NDArray

import asc

BUFFERS = 2
MAX_BLOCKS = 48
MAX_COLUMNS = 8192
"""Four buffers of a row, and the scratch space, must fit in UB."""


@asc.jit
def softmax_kernel(
    x: asc.GlobalAddress, y: asc.GlobalAddress, rows: int, columns: asc.ConstExpr[int]
) -> None:
    """y = softmax(x) along the rows, which the blocks take in turn."""
    dtype = x.dtype
    row_bytes = columns * dtype.sizeof()
    x_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)

    pipe = asc.TPipe()
    x_queue = asc.TQue(asc.TPosition.VECIN, 1)
    y_queue = asc.TQue(asc.TPosition.VECOUT, 1)
    result_buffer = asc.TBuf(asc.TPosition.VECCALC)
    scratch_buffer = asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(x_queue, BUFFERS, row_bytes)
    pipe.init_buffer(y_queue, BUFFERS, row_bytes)
    pipe.init_buffer(result_buffer, 32)
    pipe.init_buffer(scratch_buffer, row_bytes)
    result = result_buffer.get(dtype)
    scratch = scratch_buffer.get(dtype)
    burst = asc.DataCopyExtParams(1, row_bytes)

    for row in range(asc.get_block_idx(), rows, asc.get_block_num()):
        loaded = x_queue.alloc_tensor(dtype)
        asc.data_copy_pad(loaded, x_gm[row * columns :], burst, asc.DataCopyPadExtParams(dtype))
        x_queue.enque(loaded)

        x_row = x_queue.deque(dtype)
        y_row = y_queue.alloc_tensor(dtype)
        # With the greatest element taken away first, exp cannot overflow.
        asc.reduce_max(result, x_row, scratch, columns)
        asc.adds(y_row, x_row, -result.get_value(0), columns)
        asc.exp(y_row, y_row, columns)
        asc.reduce_sum(result, y_row, scratch, columns)
        asc.muls(y_row, y_row, 1 / result.get_value(0), columns)
        y_queue.enque(y_row)
        x_queue.free_tensor(x_row)

        finished = y_queue.deque(dtype)
        asc.data_copy_pad(y_gm[row * columns :], finished, burst)
        y_queue.free_tensor(finished)


def softmax(x: NDArray[np.float32]) -> NDArray[np.float32]:
    """The softmax along the last axis of a contiguous array."""
    columns = x.shape[-1]
    if not 0 < columns <= MAX_COLUMNS:
        raise ValueError(f"a row has {columns} elements, and this kernel takes 1 to {MAX_COLUMNS}.")
    y = np.empty_like(x)
    rows = x.size // columns
    softmax_kernel[max(1, min(MAX_BLOCKS, rows))](x, y, rows, columns)
    return y
