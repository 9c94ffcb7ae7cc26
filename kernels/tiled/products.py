"""A product on the cube core, whose bias and activation the vector core adds meanwhile."""

import math
from collections.abc import Callable

import asc
import asc.tile as tl

Address = asc.GlobalAddress

ACTIVATIONS: dict[str | None, Callable[[tl.Tile], tl.Tile]] = {
    None: lambda x: x,
    "relu": tl.relu,
    "gelu": lambda x: x * (0.5 + 0.5 * tl.erf(x * math.sqrt(0.5))),
    "silu": lambda x: x / (1 + tl.exp(-x)),
}


@asc.jit
def linear_kernel(
    x: Address,
    weight: Address,
    bias: Address | None,
    y: Address,
    m: int,
    n: int,
    k: int,
    activation: asc.ConstExpr[str | None],
    tile: asc.ConstExpr[tuple[int, int, int]],
) -> None:
    """y = activation(x @ weight.T + bias). x is (m, k), and weight is (n, k), as in PyTorch."""
    height, width, depth = tile
    xs, weights = tl.tensor(x, (m, k)), tl.tensor(weight, (n, k))
    across = asc.ceildiv(n, width)
    for task in range(asc.get_block_idx(), asc.ceildiv(m, height) * across, asc.get_block_num()):
        row, column = task // across * height, task % across * width
        total = tl.zeros((height, width))
        for at in range(0, k, depth):
            left = tl.load(xs, (row, at), (height, depth))
            total = tl.matmul(left, tl.load(weights, (column, at), (width, depth)).T, total)
        result = total
        if bias is not None:
            result += tl.load(tl.tensor(bias, n), column, width).to(asc.float32)
        tl.store(tl.tensor(y, (m, n)), (row, column), ACTIVATIONS[activation](result).to(y.dtype))
