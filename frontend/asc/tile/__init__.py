"""Tiles: kernels with no buffers, flags or tails to manage. `import asc.tile as tl`."""

from asc.tile.creation import arange, full, zeros
from asc.tile.elementwise import maximum, minimum, where
from asc.tile.functions import (
    abs,
    ceil,
    cos,
    erf,
    exp,
    floor,
    log,
    relu,
    round,
    rsqrt,
    sigmoid,
    sin,
    sqrt,
    tanh,
)
from asc.tile.memory import Tensor, atomic_add, load, store, tensor
from asc.tile.products import matmul
from asc.tile.reductions import max, mean, min, softmax, sum
from asc.tile.shapes import broadcast_to, transpose
from asc.tile.value import Tile

__all__ = [
    "Tensor",
    "Tile",
    "abs",
    "arange",
    "atomic_add",
    "broadcast_to",
    "ceil",
    "cos",
    "erf",
    "exp",
    "floor",
    "full",
    "load",
    "log",
    "matmul",
    "max",
    "maximum",
    "mean",
    "min",
    "minimum",
    "relu",
    "round",
    "rsqrt",
    "sigmoid",
    "sin",
    "softmax",
    "sqrt",
    "store",
    "sum",
    "tanh",
    "tensor",
    "transpose",
    "where",
    "zeros",
]
