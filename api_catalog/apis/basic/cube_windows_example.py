"""Convolves an image of 16 channels with 16 filters of 3 by 3, as one product of its windows."""

import numpy as np

import asc
from asc import TPosition

SIDE, CHANNELS = 4, 16
M, K, N = SIDE * SIDE, 3 * 3 * CHANNELS, 16
AS_SET = asc.IsResetLoad3dConfig(is_set_f_matrix=False, is_set_padding=False)


@asc.jit(insert_sync=True)
def convolve(out: asc.GlobalTensor, image: asc.GlobalTensor, filters: asc.GlobalTensor) -> None:
    image_l1 = asc.LocalTensor(asc.float16, TPosition.A1, 0, M * CHANNELS)
    windows = asc.LocalTensor(asc.float16, TPosition.A2, 0, M * K)
    weights = asc.LocalTensor(asc.float16, TPosition.B2, 0, K * N)
    product = asc.LocalTensor(asc.float32, TPosition.CO1, 0, M * N)

    asc.data_copy(image_l1, image, M * CHANNELS)
    asc.set_fmatrix(SIDE, SIDE, (1, 1, 1, 1), asc.FmatrixMode.FMATRIX_LEFT)  # Its size and padding.
    asc.set_load_data_padding_value(asc.number(0, asc.float16))
    unfolding = asc.LoadData3DParamsV2(
        channel_size=CHANNELS, k_extension=K, m_extension=M, filter_w=3, filter_h=3
    )
    asc.load_data(windows, image_l1, unfolding, AS_SET)  # A row for each window.
    asc.load_data(weights, filters, asc.LoadData2DParams(repeat_times=9, src_stride=1))
    asc.mmad(product, windows, weights, asc.MmadParams(m=M, n=N, k=K))
    asc.fixpipe(out, product, asc.FixpipeParamsV220(n_size=N, m_size=M, src_stride=M, dst_stride=N))


random = np.random.default_rng(0)
image = random.integers(-2, 3, (SIDE, SIDE, CHANNELS)).astype(np.float16)
filters = random.integers(-2, 3, (3, 3, N, CHANNELS)).astype(np.float16)
out = np.zeros((SIDE, SIDE, N), np.float32)
convolve[1](out, image, filters)

padded = np.pad(image, ((1, 1), (1, 1), (0, 0)))
taps = [padded[i : i + SIDE, j : j + SIDE] @ filters[i, j].T for i, j in np.ndindex(3, 3)]
np.testing.assert_array_equal(out, np.sum(taps, axis=0))
