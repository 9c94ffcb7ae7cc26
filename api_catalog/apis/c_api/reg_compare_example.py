"""Puts -1 in place of each element that is not positive."""

import numpy as np

import asc
from asc import c, reg


@asc.jit(vf="simd")
def keep_positives(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, other = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every, positive = c.create_mask_b32(c.Pattern.PAT_ALL), reg.MaskReg()
    c.loadalign(value, x)
    c.duplicate_scalar(other, -1)
    c.gt_scalar(positive, value, 0, every)
    c.select(value, value, other, positive)
    c.storealign(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(keep_positives, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(-32, 32, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.where(x > 0, x, -1))
