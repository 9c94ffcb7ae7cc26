"""Interleaves 64 elements with their places, into two registers."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def number(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, places, low, high = (reg.RegTensor(x.dtype) for _ in range(4))
    every = reg.create_mask(x.dtype)
    reg.load_align(value, x)
    reg.arange(places, 0)
    reg.interleave(low, high, places, value)
    reg.store_align(y, low, every)
    reg.store_align(y + 64, high, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 128), asc.LocalTensorAuto(y.dtype, 128)
    asc.data_copy(source, x, 128)
    asc.vf_call(number, result, source)
    asc.data_copy(y, result, 128)


x, y = np.random.default_rng(0).random(128, np.float32), np.zeros((64, 2), np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.column_stack([np.arange(64), x[:64]]))
