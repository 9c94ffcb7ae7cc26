"""Triton's interpreter, which is how its authors run a kernel with no GPU, beside NumPy."""

import os
from collections.abc import Iterator
from typing import Any

from benchmarks.comparison import Comparison, medians, timed
from benchmarks.workloads import LENGTH, SHAPE, WORKLOADS

_TILE = 4096


def compare() -> Iterator[Comparison]:
    """Its tiles are a power of two: 4,096 elements, or a whole row."""
    os.environ["TRITON_INTERPRET"] = "1"
    import torch

    from benchmarks.programs import triton_kernels

    kernels: Any = triton_kernels
    x, y, z = torch.rand(3, LENGTH)
    rows, columns = SHAPE
    launches = (
        lambda: kernels.scale_and_add[(LENGTH // _TILE,)](x, y, z, LENGTH, _TILE),
        lambda: kernels.softmax[(rows,)](x, y, columns, columns),
    )
    for (name, make), launch in zip(WORKLOADS.items(), launches, strict=True):
        times = medians(timed(launch), timed(make()[1]), rounds=1)
        yield Comparison(
            f"Triton's interpreter: {name.partition(',')[0].lower()}",
            "NumPy, in place",
            *times,
            None,
        )
    matrix, result = (each[: rows * columns].view(SHAPE) for each in (x, y))
    torch.testing.assert_close(result, matrix.softmax(1))
