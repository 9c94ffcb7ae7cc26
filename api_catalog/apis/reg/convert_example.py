"""Rounds floats down to integers."""

import numpy as np

import asc
from asc import reg

DOWN = reg.CastTrait(
    sat_mode=reg.SatMode.SAT,
    mrg_mode=reg.MaskMergeMode.ZEROING,
    round_mode=asc.RoundMode.CAST_FLOOR,
)


@asc.jit(vf="simd")
def round_down(y: asc.LocalAddress, x: asc.LocalAddress) -> None:
    floats, integers = reg.RegTensor(asc.float32), reg.RegTensor(asc.int32)
    every = reg.create_mask(asc.float32)
    reg.load_align(floats, x)
    reg.cast(integers, floats, every, DOWN)
    reg.store_align(y, integers, every)


@asc.jit(soc="950")
def kernel(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(y.dtype, 64)
    asc.data_copy(source, x, 64)
    asc.vf_call(round_down, result, source)
    asc.data_copy(y, result, 64)


x, y = np.arange(-8, 8, 0.25, dtype=np.float32), np.zeros(64, np.int32)
kernel[1](y, x)
np.testing.assert_array_equal(y, np.floor(x))
