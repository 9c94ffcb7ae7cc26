"""Takes the softmax of each row, in place, with a tiling from the host."""

import numpy as np

import asc
from asc.lib import host

ROWS, COLUMNS = 8, 64


@asc.jit
def softmax(y: asc.GlobalTensor, x: asc.GlobalTensor, tiling: asc.adv.SoftMaxTiling) -> None:
    tile = asc.LocalTensorAuto(x.dtype, ROWS * COLUMNS)
    asc.data_copy(tile, x, ROWS * COLUMNS)
    shape = asc.adv.SoftMaxShapeInfo(ROWS, COLUMNS, ROWS, COLUMNS)  # With padding, and without.
    asc.adv.softmax(tile, tile, tiling, shape_info=shape)
    asc.data_copy(y, tile, ROWS * COLUMNS)


x = np.random.default_rng(0).standard_normal((ROWS, COLUMNS), np.float32)
y, tiling = np.zeros_like(x), asc.adv.SoftMaxTiling()
scratch_bytes = host.get_soft_max_max_tmp_size(x.shape, x.itemsize, is_reuse_source=False)
host.soft_max_tiling_func(x.shape, x.itemsize, scratch_bytes, tiling)
softmax[1](y, x, tiling)
np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum(axis=1, keepdims=True), rtol=1e-5)
