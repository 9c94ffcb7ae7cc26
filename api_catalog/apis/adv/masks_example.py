"""Applies dropout, with a byte of the mask for each element."""

import numpy as np

import asc


@asc.jit
def dropout(y: asc.GlobalTensor, x: asc.GlobalTensor, keep: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 128), asc.LocalTensorAuto(x.dtype, 128)
    mask = asc.LocalTensorAuto(asc.uint8, 128)
    asc.data_copy(source, x, 128)
    asc.data_copy(mask, keep, 128)
    shape = asc.adv.DropOutShapeInfo(first_axis=2, src_last_axis=64, mask_last_axis=64)
    asc.adv.drop_out(result, source, mask, 0.5, shape)
    asc.data_copy(y, result, 128)


random = np.random.default_rng(0)
x, keep = random.random((2, 64), np.float32), random.integers(0, 2, (2, 64), np.uint8)
y = np.zeros_like(x)
dropout[1](y, x, keep)
np.testing.assert_array_equal(y, x * keep / 0.5)
