"""Reverses 64 elements, with a store that puts each in its own place."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def reverse(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, places = reg.RegTensor(x.dtype), reg.RegTensor(asc.int32)
    reg.load_align(value, x)
    reg.arange(places, 0, reg.IndexOrder.DECREASE_ORDER)
    reg.scatter(y, value, places.reinterpret_cast(asc.uint32), reg.create_mask(x.dtype))


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(reverse, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, x[::-1])
