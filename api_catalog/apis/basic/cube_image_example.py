"""Loads an RGB picture into L1, and on the way normalises it to float16 with four channels."""

import numpy as np

import asc
from asc import TPosition

HEIGHT, WIDTH = 4, 16


@asc.jit(insert_sync=True)
def normalise(out: asc.GlobalTensor, picture: asc.GlobalTensor) -> None:
    centre = asc.AippDataTypeConvParams(dtc_mean_ch0=128, dtc_mean_ch1=128, dtc_mean_ch2=128)
    four_channels = asc.AippChannelPaddingParams(c_padding_mode=1)
    config = asc.AippParams(asc.float16, dtc_params=centre, c_padding_params=four_channels)
    asc.set_aipp_functions(picture, asc.AippInputFormat.RGB888_U8, config)

    pixels = asc.LocalTensor(asc.float16, TPosition.A1, 0, HEIGHT * WIDTH * 4)
    whole = asc.LoadImageToLocalParams(horiz_size=WIDTH, vert_size=HEIGHT, src_horiz_size=WIDTH)
    asc.load_image_to_local(pixels, whole)
    asc.data_copy(out, pixels, HEIGHT * WIDTH * 4)


picture = np.random.default_rng(0).integers(0, 256, (HEIGHT, WIDTH, 3), np.uint8)
out = np.zeros((HEIGHT, WIDTH, 4), np.float16)
normalise[1](out, picture)
np.testing.assert_array_equal(out[..., :3], picture - 128.0)
