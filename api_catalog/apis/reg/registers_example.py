"""Doubles four rows, with an address register that steps from one to the next."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def double(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, every = reg.RegTensor(x.dtype), reg.create_mask(x.dtype)
    for row in range(4):
        offset = reg.create_addr_reg(row, 64, x.dtype)
        reg.load_align(value, x, offset)
        reg.add(value, value, value, every)
        reg.store_align(y, value, offset, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 256), asc.LocalTensorAuto(y.dtype, 256)
    asc.data_copy(source, x, 256)
    asc.vf_call(double, result, source)
    asc.data_copy(y, result, 256)


x, y = np.arange(256, dtype=np.float32), np.zeros(256, np.float32)
kernel[1](y, x)
np.testing.assert_array_equal(y, 2 * x)
