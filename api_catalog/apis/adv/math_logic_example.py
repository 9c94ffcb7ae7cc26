"""Puts 0 in place of each NaN."""

import numpy as np

import asc


@asc.jit(soc="950")
def drop_nans(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 64), asc.LocalTensorAuto(x.dtype, 64)
    is_nan = asc.LocalTensorAuto(asc.bool_, 64)
    asc.data_copy(source, x, 64)
    asc.adv.is_nan(is_nan, source, 64)
    asc.adv.where(result, 0.0, source, is_nan, 64)
    asc.data_copy(y, result, 64)


x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
x[::5] = np.nan
drop_nans[1](y, x)
np.testing.assert_array_equal(y, np.nan_to_num(x))
