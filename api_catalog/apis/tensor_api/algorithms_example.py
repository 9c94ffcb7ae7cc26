"""Copies a tile of a row-major matrix to L1. The two layouts make it a copy into fractals."""

import numpy as np

import asc
from asc import te


@asc.jit(soc="950")
def load_tile(x: asc.GlobalAddress, rows: int) -> None:
    by_rows = te.make_frame_layout(te.LayoutPattern.NDExtLayoutPtn, rows, 64)
    matrix = te.make_tensor(te.make_mem_ptr(x), by_rows)
    fractals = te.make_frame_layout(te.LayoutPattern.NZLayoutPtn, x.dtype, 16, 64)
    tile = te.make_tensor(te.make_mem_ptr(0, te.Location.L1, x.dtype), fractals)

    part = te.slice(matrix, te.make_coord(16, 0), te.make_shape(16, 64))
    te.copy(te.make_copy(te.CopyOperation.CopyGM2L1), tile, part)


x = np.ones((32, 64), np.float16)
assert "AscendC::Te::Copy(" in load_tile.emit(x, len(x))
