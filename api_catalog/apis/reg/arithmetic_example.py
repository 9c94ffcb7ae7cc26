"""Computes `x * x + 1` in registers, with one load and one store."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def square_plus_one(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, every = reg.RegTensor(x.dtype), reg.create_mask(x.dtype)
    reg.load_align(value, x)  # A register holds 64 float32.
    reg.mul(value, value, value, every)
    reg.adds(value, value, 1, every)
    reg.store_align(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(square_plus_one, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x * x + 1)
