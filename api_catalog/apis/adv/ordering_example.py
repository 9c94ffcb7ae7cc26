"""Finds the places of the eight greatest values in each row."""

import numpy as np

import asc
from asc.lib import host

ROWS, COLUMNS, K = 4, 64, 8


@asc.jit
def top_k(places: asc.GlobalTensor, x: asc.GlobalTensor, tiling: asc.adv.TopkTiling) -> None:
    source = asc.LocalTensorAuto(x.dtype, ROWS * COLUMNS)
    values, indices = (
        asc.LocalTensorAuto(x.dtype, ROWS * K),
        asc.LocalTensorAuto(asc.int32, ROWS * K),
    )
    # The call reads these two only with `init_index` and `has_finish`.
    columns, finished = asc.LocalTensorAuto(asc.int32, COLUMNS), asc.LocalTensorAuto(asc.bool_, 32)
    asc.data_copy(source, x, ROWS * COLUMNS)
    shape = asc.adv.TopKInfo(outter=ROWS, inner=COLUMNS, n=COLUMNS)
    asc.adv.top_k(values, indices, source, columns, finished, K, tiling, shape)
    asc.data_copy(places, indices, ROWS * K)


x, places = (
    np.random.default_rng(0).random((ROWS, COLUMNS), np.float32),
    np.zeros((ROWS, K), np.int32),
)
platform, mode, tiling = (
    host.get_ascendc_platform(),
    host.TopKMode.TOPK_NORMAL,
    asc.adv.TopkTiling(),
)
assert host.top_k_tiling_func(platform, COLUMNS, ROWS, K, x.itemsize, False, mode, True, tiling)
top_k[1](places, x, tiling)
np.testing.assert_array_equal(places, np.argsort(-x)[:, :K])
