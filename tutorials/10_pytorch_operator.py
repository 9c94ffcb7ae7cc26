"""Makes a kernel a PyTorch operator, with a backward that is a kernel too. It needs PyTorch.

The decorated function only gives the shape of the result, which is what `torch.compile` traces.
"""

import torch

import asc
import asc.tile as tl
import asc.torch

TILE = 2048


@asc.jit
def silu_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, length: int) -> None:
    for at in range(asc.get_block_idx() * TILE, length, asc.get_block_num() * TILE):
        tile = tl.load(tl.tensor(x, length), at, TILE)
        tl.store(tl.tensor(y, length), at, tile * tl.sigmoid(tile))


@asc.jit
def slope_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, length: int) -> None:
    for at in range(asc.get_block_idx() * TILE, length, asc.get_block_num() * TILE):
        tile = tl.load(tl.tensor(x, length), at, TILE)
        gate = tl.sigmoid(tile)
        tl.store(tl.tensor(y, length), at, gate * (1 + tile * (1 - gate)))


LENGTH = {"length": lambda x: x.numel()}


@asc.torch.custom_op("tutorial::silu_slope", slope_kernel, arguments=LENGTH, blocks=8)
def slope(x: torch.Tensor) -> torch.Tensor:
    return torch.empty_like(x)


@asc.torch.custom_op(
    "tutorial::silu",
    silu_kernel,
    arguments=LENGTH,
    blocks=8,
    backward=lambda gradient, x: gradient * slope(x),
)
def silu(x: torch.Tensor) -> torch.Tensor:
    return torch.empty_like(x)


if __name__ == "__main__":
    torch.manual_seed(0)
    x = torch.randn(33, 100, requires_grad=True)
    ours, theirs = silu(x), torch.nn.functional.silu(x)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(*(torch.autograd.grad(each.sum(), x) for each in (ours, theirs)))
    print("torch.ops.tutorial.silu and its gradient match PyTorch.")
