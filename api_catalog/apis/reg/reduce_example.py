"""Subtracts the greatest element from each, as a softmax first does."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def shift(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, greatest = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every = reg.create_mask(x.dtype)
    reg.load_align(value, x)
    reg.reduce(greatest, value, every, asc.ReduceType.MAX)  # Into the first element.
    reg.duplicate(greatest, greatest, every)
    reg.sub(value, value, greatest, every)
    reg.store_align(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(shift, result, source)
    asc.data_copy(y, result, 64)


x, y = np.random.default_rng(0).random(64, np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x - x.max())
