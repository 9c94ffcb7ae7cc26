"""Computes tanh, in as much scratch space as the host says that it gains by."""

import numpy as np

import asc
from asc.lib import host


@asc.jit
def tanh(y: asc.GlobalTensor, x: asc.GlobalTensor, scratch_bytes: int) -> None:
    source, result = asc.LocalTensorAuto(x.dtype, 256), asc.LocalTensorAuto(x.dtype, 256)
    scratch = asc.LocalTensorAuto(asc.uint8, scratch_bytes)
    asc.data_copy(source, x, 256)
    asc.adv.tanh(result, source, temp_buffer=scratch)  # Without it, the call takes the spare UB.
    asc.data_copy(y, result, 256)


x, y = np.linspace(-3, 3, 256, dtype=np.float32), np.zeros(256, np.float32)
most, least = host.get_tanh_max_min_tmp_size(x.shape, x.itemsize, is_reuse_source=False)
tanh[1](y, x, most)
np.testing.assert_allclose(y, np.tanh(x), rtol=1e-6)
