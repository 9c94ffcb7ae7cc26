"""Functions of each element, over arrays of any length."""

import math

import asc
import asc.tile as tl

Address = asc.GlobalAddress


@asc.jit
def add_kernel(x: Address, y: Address, z: Address, length: int, tile: asc.ConstExpr[int]) -> None:
    xs, ys, zs = tl.tensor(x, length), tl.tensor(y, length), tl.tensor(z, length)
    for at in range(asc.get_block_idx() * tile, length, asc.get_block_num() * tile):
        tl.store(zs, at, tl.load(xs, at, tile) + tl.load(ys, at, tile))


@asc.jit
def gelu_kernel(x: Address, y: Address, length: int, tile: asc.ConstExpr[int]) -> None:
    xs, ys = tl.tensor(x, length), tl.tensor(y, length)
    for at in range(asc.get_block_idx() * tile, length, asc.get_block_num() * tile):
        values = tl.load(xs, at, tile).to(asc.float32)
        share = 0.5 + 0.5 * tl.erf(values * math.sqrt(0.5))
        tl.store(ys, at, (values * share).to(y.dtype))


@asc.jit
def swiglu_kernel(
    gate: Address, up: Address, y: Address, length: int, tile: asc.ConstExpr[int]
) -> None:
    gates, ups, ys = tl.tensor(gate, length), tl.tensor(up, length), tl.tensor(y, length)
    for at in range(asc.get_block_idx() * tile, length, asc.get_block_num() * tile):
        gating = tl.load(gates, at, tile).to(asc.float32)
        product = gating * tl.load(ups, at, tile).to(asc.float32)
        tl.store(ys, at, (product / (1 + tl.exp(-gating))).to(y.dtype))
