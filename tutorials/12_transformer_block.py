"""A small transformer block in Llama's style, on the kernels of `kernels/tiled`. It needs PyTorch.

The block is written once, over a set of operators. It runs on ours and on PyTorch's.
"""

import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch.nn import functional

sys.path.insert(0, str(Path(__file__).absolute().parent.parent))

from kernels import tiled

LENGTH, HEADS, SIZE, HIDDEN = 75, 4, 24, 200
"""None of them is a multiple of a tile."""
WIDTH = HEADS * SIZE


def block(ops: Any, x: torch.Tensor, w: SimpleNamespace) -> torch.Tensor:
    def heads(weight: torch.Tensor) -> torch.Tensor:
        projected: torch.Tensor = ops.linear(normal, weight)
        return projected.view(LENGTH, HEADS, SIZE).transpose(0, 1).contiguous()

    normal = ops.rms_norm(x, w.first_norm)
    q, k = (ops.rotary(heads(each), w.cos, w.sin) for each in (w.q, w.k))
    attended = ops.attention(q, k, heads(w.v), causal=True)
    x = ops.add(x, ops.linear(attended.transpose(0, 1).reshape(LENGTH, WIDTH), w.out, w.out_bias))

    normal = ops.rms_norm(x, w.second_norm)
    hidden = ops.swiglu(ops.linear(normal, w.gate), ops.linear(normal, w.up))
    result: torch.Tensor = ops.add(x, ops.linear(hidden, w.down))
    return result


def rotary(x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor) -> torch.Tensor:
    first, second = x.chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1)


PYTORCH = SimpleNamespace(
    add=torch.add,
    linear=functional.linear,
    rotary=rotary,
    rms_norm=lambda x, weight: functional.rms_norm(x, weight.shape, weight, 1e-6),
    swiglu=lambda gate, up: functional.silu(gate) * up,
    attention=lambda q, k, v, causal: functional.scaled_dot_product_attention(
        q, k, v, is_causal=causal
    ),
)


def random_weights() -> SimpleNamespace:
    shapes = dict.fromkeys(("q", "k", "v", "out"), (WIDTH, WIDTH))
    shapes |= {"gate": (HIDDEN, WIDTH), "up": (HIDDEN, WIDTH), "down": (WIDTH, HIDDEN)}
    angles = torch.outer(torch.arange(LENGTH), 10_000 ** -(torch.arange(0, SIZE, 2) / SIZE))
    return SimpleNamespace(
        **{name: torch.randn(shape) * shape[1] ** -0.5 for name, shape in shapes.items()},
        **{name: torch.randn(WIDTH) for name in ("first_norm", "second_norm", "out_bias")},
        cos=angles.cos(),
        sin=angles.sin(),
    )


if __name__ == "__main__":
    torch.manual_seed(0)
    tokens, weights = torch.randn(LENGTH, WIDTH), random_weights()
    ours, theirs = block(tiled, tokens, weights), block(PYTORCH, tokens, weights)
    torch.testing.assert_close(ours, theirs, rtol=1e-4, atol=1e-4)
    print(
        f"The block matches PyTorch. The largest difference is {(ours - theirs).abs().max():.1e}."
    )
