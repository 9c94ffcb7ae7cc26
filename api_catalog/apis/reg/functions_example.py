"""Computes `exp(x) / sqrt(x)` in registers."""

import numpy as np

import asc
from asc import reg


@asc.jit(vf="simd")
def ratio(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    value, root = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    every = reg.create_mask(x.dtype)
    reg.load_align(value, x)
    reg.sqrt(root, value, every)
    reg.exp(value, value, every)
    reg.div(value, value, root, every)
    reg.store_align(y, value, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(ratio, result, source)
    asc.data_copy(y, result, 64)


x, y = np.linspace(1, 4, 64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_allclose(y, np.exp(x) / np.sqrt(x), rtol=1e-6)
