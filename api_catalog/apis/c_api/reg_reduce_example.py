"""Sums a register into its first element."""

import numpy as np

import asc
from asc import c, reg


@asc.jit(vf="simd")
def add_up(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, total = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every = c.create_mask_b32(c.Pattern.PAT_ALL)
    c.loadalign(value, x)
    c.reduce_sum(total, value, every)
    c.storealign(y, total, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(add_up, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
assert y[0] == x.sum()
