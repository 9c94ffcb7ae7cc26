"""The high-level Matmul beside NumPy, and beside itself with every check on."""

from collections.abc import Iterator

import numpy as np

import asc
from asc.lib import host
from benchmarks.checker import at_level
from benchmarks.comparison import Comparison, medians, timed, timed_blas

SIDE = 1024
CORES = 48
HALF = asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, asc.float16)
SINGLE = asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, asc.float32)


@asc.jit
def _kernel(
    a: asc.GlobalTensor,
    b: asc.GlobalTensor,
    c: asc.GlobalTensor,
    tiling: asc.adv.TCubeTiling,
    workspace: asc.GlobalAddress,
) -> None:
    pipe = asc.TPipe()
    matmul = asc.adv.Matmul(HALF, HALF, SINGLE)
    asc.adv.register_matmul(pipe, workspace, matmul, tiling)
    if asc.get_block_idx() < tiling.used_core_num:
        across, down = divmod(asc.get_block_idx(), asc.ceildiv(tiling.m, tiling.single_core_m))
        row, column = down * tiling.single_core_m, across * tiling.single_core_n
        matmul.set_tensor_a(a[row * tiling.k_a :])
        matmul.set_tensor_b(b[column:])
        matmul.set_tail(
            min(tiling.single_core_m, tiling.m - row), min(tiling.single_core_n, tiling.n - column)
        )
        matmul.iterate_all(c[row * tiling.n + column :])
        matmul.end()


def _tiling() -> asc.adv.TCubeTiling:
    tiler = host.MultiCoreMatmulTiling(host.get_ascendc_platform())
    tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    tiler.set_dim(CORES)
    tiler.set_org_shape(SIDE, SIDE, SIDE)
    tiler.set_shape(SIDE, SIDE, SIDE)
    tiling = asc.adv.TCubeTiling()
    if tiler.get_tiling(tiling) != 0:
        raise RuntimeError("the product has no tiling")
    return tiling


def compare() -> Iterator[Comparison]:
    a, b = np.random.default_rng(0).normal(size=(2, SIDE, SIDE)).astype(np.float16)
    wide_a, wide_b = a.astype(np.float32), b.astype(np.float32)
    c, expected = np.zeros((2, SIDE, SIDE), np.float32)
    tiling, workspace = _tiling(), np.zeros(16 << 20, np.uint8)

    def launch() -> None:
        _kernel[asc.ceildiv(tiling.used_core_num, 2)](a, b, c, tiling, workspace)

    name = f"adv.Matmul {SIDE} cubed"
    times = medians(
        timed(launch), timed_blas(lambda: np.matmul(wide_a, wide_b, expected)), rounds=21
    )
    np.testing.assert_allclose(c, expected, atol=1e-3)
    yield Comparison(f"{name}, float16", "NumPy, float32", *times, target=1.5)
    times = medians(at_level("warn", launch), at_level("off", launch), rounds=15)
    yield Comparison(f"{name}, checked", "unchecked", *times, target=3.0)
