"""The product of two matrices of 16-bit floats, from the cube unit's own instructions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc
from asc import TPosition

BUFFERS = 2
MAX_BLOCKS = 24
MAX_COLUMNS = 65535
"""A copy into L1 takes the distance between rows in 16 bits."""
SIDE = 16
"""Of a fractal, in elements."""
FRACTAL = SIDE * SIDE
TILE = 128
"""Two square tiles of this side fill L0A, L0B and L0C alike."""


@asc.jit
def copy_in(
    queue: asc.TQue, source: asc.GlobalTensor, rows: int, columns: int, stride: int
) -> None:
    """Brings a tile of a row-major matrix into L1, as columns of fractals of a whole tile."""
    tile = queue.alloc_tensor(source.dtype)
    asc.data_copy(tile, source, asc.Nd2NzParams(1, rows, columns, 0, stride, TILE, 1, 0))
    queue.enque(tile)


@asc.jit
def load(
    queue: asc.TQue,
    staged: asc.TQue,
    dtype: asc.ConstExpr[asc.DataType],
    rows: int,
    columns: int,
    transposed: asc.ConstExpr[bool],
) -> None:
    """Moves a tile on from L1, as rows of fractals. L0B wants each fractal transposed."""
    source, tile = staged.deque(dtype), queue.alloc_tensor(dtype)
    wide = asc.ceildiv(columns, SIDE)
    row = asc.LoadData2DParams(repeat_times=wide, src_stride=TILE // SIDE, if_transpose=transposed)
    for i in range(asc.ceildiv(rows, SIDE)):
        asc.load_data(tile[i * wide * FRACTAL :], source[i * FRACTAL :], row)
    queue.enque(tile)
    staged.free_tensor(source)


@asc.jit
def matmul_kernel(
    a: asc.GlobalAddress, b: asc.GlobalAddress, c: asc.GlobalAddress, m: int, n: int, k: int
) -> None:
    """c = a @ b, where `a` is m by k and `c` is float32. The blocks take its tiles in turn."""
    dtype = a.dtype
    a_gm, b_gm, c_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    a_gm.set_global_buffer(a)
    b_gm.set_global_buffer(b)
    c_gm.set_global_buffer(c)

    pipe = asc.TPipe()
    a_staged, b_staged = asc.TQue(TPosition.A1, 1), asc.TQue(TPosition.B1, 1)
    a_queue, b_queue = asc.TQue(TPosition.A2, 1), asc.TQue(TPosition.B2, 1)
    c_queue = asc.TQue(TPosition.CO1, 1)
    for queue in (a_staged, b_staged, a_queue, b_queue):
        pipe.init_buffer(queue, BUFFERS, TILE * TILE * dtype.sizeof())
    pipe.init_buffer(c_queue, BUFFERS, TILE * TILE * asc.float32.sizeof())

    across = asc.ceildiv(n, TILE)
    for tile in range(asc.get_block_idx(), asc.ceildiv(m, TILE) * across, asc.get_block_num()):
        top, left = tile // across * TILE, tile % across * TILE
        rows, columns = min(TILE, m - top), min(TILE, n - left)
        # A product of one row would read its left matrix as a plain row.
        padded_rows = asc.ceildiv(rows, SIDE) * SIDE
        sums = c_queue.alloc_tensor(asc.float32)
        for first in range(0, k, TILE):
            depth = min(TILE, k - first)
            copy_in(a_staged, a_gm[top * k + first :], rows, depth, k)
            copy_in(b_staged, b_gm[first * n + left :], depth, columns, n)
            load(a_queue, a_staged, dtype, rows, depth, False)
            load(b_queue, b_staged, dtype, depth, columns, True)

            a_tile, b_tile = a_queue.deque(dtype), b_queue.deque(dtype)
            sizes = asc.MmadParams(padded_rows, columns, depth, cmatrix_init_val=first == 0)
            asc.mmad(sums, a_tile, b_tile, sizes)
            # Only a product of ten fractals or more is sure to end before the next adds to it.
            if (padded_rows // SIDE) * (columns // SIDE) < 10:
                asc.pipe_barrier(asc.PipeID.PIPE_M)
            a_queue.free_tensor(a_tile)
            b_queue.free_tensor(b_tile)
        c_queue.enque(sums)

        finished = c_queue.deque(asc.float32)
        block = asc.FixpipeParamsV220(columns, rows, padded_rows, n)
        asc.fixpipe(c_gm[top * n + left :], finished, block)
        c_queue.free_tensor(finished)


def matmul(a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.float32]:
    """The product of two contiguous matrices of float16, or two of bfloat16."""
    if a.ndim != 2 or b.ndim != 2 or a.shape[1] != b.shape[0]:
        raise ValueError(f"matrices of the shapes {a.shape} and {b.shape} have no product.")
    if a.dtype != b.dtype or a.dtype.name not in ("float16", "bfloat16"):
        raise ValueError(f"give two of float16 or two of bfloat16, not {a.dtype} and {b.dtype}.")
    (m, k), n = a.shape, b.shape[1]
    if max(n, k) > MAX_COLUMNS:
        raise ValueError(f"a row has {max(n, k)} elements. This kernel takes up to {MAX_COLUMNS}.")
    c = np.zeros((m, n), np.float32)
    if c.size and k:
        matmul_kernel[min(MAX_BLOCKS, -(-m // TILE) * -(-n // TILE))](a, b, c, m, n, k)
    return c


if __name__ == "__main__":
    x, y = np.random.default_rng(0).normal(size=(2, 150, 150)).astype(np.float16)
    error = np.abs(matmul(x, y) - x.astype(np.float64) @ y).max()
    print(f"The greatest error is {error:.1e}.")
