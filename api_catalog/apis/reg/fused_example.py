"""Computes `10 + 3 * x`, with one call for the product and the sum."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def line(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, total = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every = reg.create_mask(x.dtype)
    reg.load_align(value, x)
    reg.duplicate(total, 10)
    reg.axpy(total, value, 3, every)
    reg.store_align(y, total, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(line, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, 10 + 3 * x)
