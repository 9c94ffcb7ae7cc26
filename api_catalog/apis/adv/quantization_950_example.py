"""Quantises a matrix to int8, with a scale for each row."""

import numpy as np

import asc

BY_ROW = asc.adv.QuantizeConfig(asc.adv.QuantizePolicy.PER_TOKEN)


@asc.jit(soc="950")
def quantise(y: asc.GlobalTensor, x: asc.GlobalTensor, scales: asc.GlobalTensor) -> None:
    floats, narrow = asc.LocalTensorAuto(x.dtype, 8 * 64), asc.LocalTensorAuto(asc.int8, 8 * 64)
    factors = asc.LocalTensorAuto(x.dtype, 8)
    asc.data_copy(floats, x, 8 * 64)
    asc.data_copy(factors, scales, 8)
    asc.adv.quantize(narrow, floats, factors, 0.0, asc.adv.QuantizeParams(m=8, n=64), BY_ROW)
    asc.data_copy(y, narrow, 8 * 64)


x, scales = np.ones((8, 64), np.float32), np.ones(8, np.float32)
assert "AscendC::Quantize<" in quantise.emit(np.zeros((8, 64), np.int8), x, scales)
