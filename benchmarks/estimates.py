"""The profiler's estimates, beside the times that Huawei has published for an Ascend 910B1.

They are those of the samples add_high_performance and matmul_high_performance of asc-devkit. The
kernels here are our own, with the same shapes, shares, tiles and buffers.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import asc
from asc import TPosition

SIDE = 8192
HALF = asc.adv.MatmulType(TPosition.GM, asc.CubeFormat.ND, asc.float16)
TURNED = asc.adv.MatmulType(TPosition.GM, asc.CubeFormat.ND, asc.float16, True)


@asc.jit
def add_kernel(
    x: asc.GlobalTensor,
    y: asc.GlobalTensor,
    z: asc.GlobalTensor,
    rows: int,
    tile: asc.ConstExpr[int],
    buffers: asc.ConstExpr[int],
    bypass: asc.ConstExpr[bool],
    scalar: asc.ConstExpr[bool],
) -> None:
    """Each block takes an even share of the rows."""
    if bypass:
        x.set_l2_cache_hint(asc.CacheMode.CACHE_MODE_DISABLE)
        y.set_l2_cache_hint(asc.CacheMode.CACHE_MODE_DISABLE)
    pipe = asc.TPipe()
    inputs, results = asc.TQue(TPosition.VECIN, 1), asc.TQue(TPosition.VECOUT, 1)
    pipe.init_buffer(inputs, buffers, 2 * tile * x.dtype.sizeof())
    pipe.init_buffer(results, buffers, tile * x.dtype.sizeof())

    first = rows * asc.get_block_idx() // asc.get_block_num() * SIDE
    end = rows * (asc.get_block_idx() + 1) // asc.get_block_num() * SIDE
    for start in range(first, end, tile):
        count = min(tile, end - start)
        pair = inputs.alloc_tensor(x.dtype)
        asc.data_copy(pair, x[start:], count)
        asc.data_copy(pair[tile:], y[start:], count)
        inputs.enque(pair)
        pair, sums = inputs.deque(x.dtype), results.alloc_tensor(x.dtype)
        if scalar:
            for i in range(count):
                sums.set_value(i, float(pair.get_value(i)) + float(pair.get_value(tile + i)))
        else:
            asc.add(sums, pair, pair[tile:], count)
        inputs.free_tensor(pair)
        results.enque(sums)
        sums = results.deque(x.dtype)
        asc.data_copy(z[start:], sums, count)
        results.free_tensor(sums)


@asc.jit(matmul_cube_only=True)
def matmul_kernel(
    a: asc.GlobalTensor,
    b: asc.GlobalTensor,
    c: asc.GlobalTensor,
    tiling: asc.adv.TCubeTiling,
    workspace: asc.GlobalAddress,
    bands: int,
    mdl: asc.ConstExpr[bool],
    unit_flag: asc.ConstExpr[bool],
) -> None:
    """c = a @ b.T. The cores finish each band of rows before they take the next."""
    config = asc.adv.MatmulConfig(do_norm=not mdl, do_multi_data_load=mdl, en_unit_flag=unit_flag)
    pipe = asc.TPipe()
    matmul = asc.adv.Matmul(HALF, TURNED, HALF, matmul_config=config)
    asc.adv.register_matmul(pipe, workspace, matmul, tiling)
    height = tiling.m // bands
    across, down = divmod(asc.get_block_idx(), height // tiling.single_core_m)
    column = across * tiling.single_core_n
    for band in range(bands):
        row = band * height + down * tiling.single_core_m
        matmul.set_tensor_a(a[row * tiling.k_a :])
        matmul.set_tensor_b(b[column * tiling.k_b :], True)
        matmul.set_tail(tiling.single_core_m, min(tiling.single_core_n, tiling.n - column))
        matmul.iterate_all(c[row * tiling.n + column :])
    matmul.end()


def _matrices() -> list[NDArray[np.float16]]:
    """No time depends on their values."""
    return [np.zeros((SIDE, SIDE), np.float16) for _ in range(3)]


def add(
    blocks: int, tile: int, buffers: int = 1, *, bypass: bool = False, scalar: bool = False
) -> None:
    add_kernel[blocks](*_matrices(), SIDE, tile, buffers, bypass, scalar)


def matmul(
    share: tuple[int, int],
    base: tuple[int, int] = (128, 256),
    depths: tuple[int, int] = (1, 1),
    *,
    bands: int = 1,
    unit_flag: bool = False,
) -> None:
    """With `depths` above 1 it is the MDL template, and L1 has two buffers for each operand."""
    blocks, mdl = SIDE // bands // share[0] * -(-SIDE // share[1]), depths != (1, 1)
    fields: dict[str, Any] = dict.fromkeys(("m", "n", "k_a", "k_b", "single_core_k"), SIDE)
    fields |= {"used_core_num": blocks, "single_core_m": share[0], "single_core_n": share[1]}
    fields |= {"base_m": base[0], "base_n": base[1], "base_k": 64, "step_m": 1, "step_n": 1}
    fields |= {"depth_a1": depths[0], "step_k_a": max(depths[0] // 2, 1), "db_l0a": 2}
    fields |= {"depth_b1": depths[1], "step_k_b": max(depths[1] // 2, 1), "db_l0b": 2}
    tiling, workspace = asc.adv.TCubeTiling(**fields), np.zeros(16 << 20, np.uint8)
    # The template for one block at a time has unit flags unless it is told otherwise.
    matmul_kernel[blocks](*_matrices(), tiling, workspace, bands, mdl, unit_flag or not mdl)


class Case(NamedTuple):
    name: str
    change: str
    published_us: float
    launch: Callable[[], None]


_WHOLE, _SHARE = (SIDE, SIDE), (2048, 1536)
_IN_BANDS = partial(matmul, (1024, 1536), depths=(16, 8), bands=2)
CASES = (
    Case("add 0", "1 core, scalar loop", 1239689.1, partial(add, 1, 4096, scalar=True)),
    Case("add 1", "1 core, tiles of 4096", 6909.6, partial(add, 1, 4096)),
    Case("add 2", "48 cores", 306.58, partial(add, 48, 4096)),
    Case("add 3", "tiles of 16384", 268.5, partial(add, 48, 16384)),
    Case("add 4", "two buffers", 264.02, partial(add, 48, 16384, 2)),
    Case("add 5", "inputs bypass L2", 187.68, partial(add, 48, 16384, 2, bypass=True)),
    Case("add 6", "no bank conflicts", 184.52, partial(add, 48, 16256, 2, bypass=True)),
    Case("matmul 0", "1 core, tiles of 64 x 64", 759363.98, partial(matmul, _WHOLE, (64, 64))),
    Case("matmul 1", "tiles of 128 x 256", 249467.08, partial(matmul, _WHOLE)),
    Case("matmul 2", "2 x 12 cores", 12541.22, partial(matmul, (4096, 683))),
    Case("matmul 3", "4 x 6 cores", 12283.84, partial(matmul, _SHARE)),
    Case("matmul 4", "MDL, A 4 deep", 5039.86, partial(matmul, _SHARE, depths=(4, 8))),
    Case("matmul 5", "A 16 deep", 4156.76, partial(matmul, _SHARE, depths=(16, 8))),
    Case("matmul 6", "two bands, for L2", 4088.36, _IN_BANDS),
    Case("matmul 7", "constant tiling", 4053.44, _IN_BANDS),
    Case("matmul 8", "unit flags", 4012.44, partial(_IN_BANDS, unit_flag=True)),
)


def _rows(prefixes: list[str]) -> Iterator[str]:
    profile = cache(asc.testing.profile)  # Two cases differ only in scalar arithmetic.
    yield "| Case | What changes | Published, us | Estimate, us | Error | Bound by |"
    yield "|---|---|--:|--:|--:|---|"
    for name, change, published, launch in CASES:
        if not prefixes or name.startswith(tuple(prefixes)):
            (found,) = profile(launch)
            figures = (
                f"{published:,.0f} | {found.time_us:,.0f} | {found.time_us / published - 1:+z.0%}"
            )
            yield f"| {name} | {change} | {figures} | {found.bound} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.estimates", description=__doc__)
    parser.add_argument("cases", nargs="*", help="such as add, or 'matmul 5'. By default, all.")
    prefixes = parser.parse_args().cases
    for prefix in prefixes:
        if not any(case.name.startswith(prefix) for case in CASES):
            parser.error(f"there is no case '{prefix}'. Name 'add 0' to 6, or 'matmul 0' to 8.")
    os.environ.setdefault("ASC_CHECK", "off")
    for row in _rows(prefixes):
        print(row, flush=True)


if __name__ == "__main__":
    main()
