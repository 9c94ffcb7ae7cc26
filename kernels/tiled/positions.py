"""Rotary position embedding: element i of a head turns together with element i + half."""

import asc
import asc.tile as tl

Address = asc.GlobalAddress


@asc.jit
def rotary_kernel(
    x: Address,
    cos: Address,
    sin: Address,
    y: Address,
    heads: int,
    length: int,
    half: int,
    tile: asc.ConstExpr[tuple[int, int]],
) -> None:
    """x and y are (heads, length, 2 * half), and cos and sin are (length, half)."""
    shape, strides = (2, heads, length, half), (half, length * 2 * half, 2 * half, 1)
    xs, ys = tl.tensor(x, shape, strides), tl.tensor(y, shape, strides)
    runs = asc.ceildiv(length, tile[0])
    for task in range(asc.get_block_idx(), heads * runs, asc.get_block_num()):
        head, row = task // runs, task % runs * tile[0]
        cosine = tl.load(tl.tensor(cos, (length, half)), (row, 0), tile).to(asc.float32)
        sine = tl.load(tl.tensor(sin, (length, half)), (row, 0), tile).to(asc.float32)
        first = tl.load(xs, (0, head, row, 0), tile).to(asc.float32)
        second = tl.load(xs, (1, head, row, 0), tile).to(asc.float32)
        tl.store(ys, (0, head, row, 0), (first * cosine - second * sine).to(y.dtype))
        tl.store(ys, (1, head, row, 0), (second * cosine + first * sine).to(y.dtype))
