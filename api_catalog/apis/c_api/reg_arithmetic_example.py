"""Computes `2 * x + 1` in the registers of `asc.reg`."""

import numpy as np

import asc
from asc import c, reg


@asc.jit(vf="simd")
def line(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, every = reg.RegTensor(x.dtype), c.create_mask_b32(c.Pattern.PAT_ALL)
    c.loadalign(value, x)  # A register holds 64 float32.
    c.add(value, value, value, every)
    c.add_scalar(value, value, 1, every)
    c.storealign(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(line, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, 2 * x + 1)
