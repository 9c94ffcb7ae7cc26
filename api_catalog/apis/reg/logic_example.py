"""Squares the negative elements, and keeps the others."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def square_negatives(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, square = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every, negative = reg.create_mask(x.dtype), reg.MaskReg()
    reg.load_align(value, x)
    reg.mul(square, value, value, every)
    reg.compares(negative, value, 0, every, asc.CMPMODE.LT)
    reg.select(value, square, value, negative)
    reg.store_align(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(square_negatives, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(-32, 32, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.where(x < 0, x * x, x))
