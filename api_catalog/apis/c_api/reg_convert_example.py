"""Rounds floats to the nearest integers."""

import numpy as np

import asc
from asc import c, reg


@asc.jit(vf="simd")
def to_integers(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    floats, integers = reg.RegTensor(asc.float32), reg.RegTensor(asc.int32)
    every = c.create_mask_b32(c.Pattern.PAT_ALL)
    c.loadalign(floats, x)
    c.float2int32_rn(integers, floats, every)
    c.storealign(y, integers, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(to_integers, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(-32, 32, dtype=np.float32) / 4, np.zeros(64, np.int32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.rint(x))
