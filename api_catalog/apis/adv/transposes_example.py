"""Transposes a matrix whose sides are multiples of 16, with a tiling from the host."""

import numpy as np

import asc
from asc.lib import host

KIND = asc.TransposeType.TRANSPOSE_ND2ND_ONLY


@asc.jit
def transpose(
    y: asc.GlobalTensor, x: asc.GlobalTensor, tiling: asc.adv.ConfusionTransposeTiling
) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 32 * 48), asc.LocalTensorAuto(x.dtype, 32 * 48)
    asc.data_copy(source, x, 32 * 48)
    asc.adv.transpose(result, source, KIND, tiling)
    asc.data_copy(y, result, 32 * 48)


x, y = np.arange(32 * 48, dtype=np.float16).reshape(32, 48), np.zeros((48, 32), np.float16)
tiling = asc.adv.ConfusionTransposeTiling()
host.get_transpose_tiling_info(x.shape, 0, x.itemsize, KIND, tiling)
transpose[1](y, x, tiling)
np.testing.assert_array_equal(y, x.T)
