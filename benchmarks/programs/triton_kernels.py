"""The benchmarks' kernels in Triton."""

from typing import Any

import triton
import triton.language as tl


@triton.jit  # type: ignore[untyped-decorator]
def scale_and_add(x: Any, y: Any, z: Any, length: Any, tile: tl.constexpr) -> None:
    at = tl.program_id(0) * tile + tl.arange(0, tile)
    inside = at < length
    tl.store(z + at, tl.load(x + at, inside) * 2.5 + tl.load(y + at, inside), inside)


@triton.jit  # type: ignore[untyped-decorator]
def softmax(x: Any, y: Any, columns: Any, width: tl.constexpr) -> None:
    inside = tl.arange(0, width) < columns
    at = tl.program_id(0) * columns + tl.arange(0, width)
    row = tl.load(x + at, inside, -float("inf"))
    powers = tl.exp(row - tl.max(row, 0))
    tl.store(y + at, powers / tl.sum(powers, 0), inside)
