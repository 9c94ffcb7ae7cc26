"""LoadImageToLocal, with the steps that SetAippFunctions chooses."""

import numpy as np
import pytest
from cube_rig import place
from kernel_parts import drain, view
from numpy.testing import assert_array_equal
from vector_rig import NUMPY

import asc
from asc import AippInputFormat

HEIGHT, WIDTH, OUT = 12, 14, 8192
MEANS, MINS, VARS = (10, 100, 200), (0.5, -3.0, 7.25), (0.1, 2.0, -0.03)
MATRIX = (298, 0, 409, 298, -100, -208, 77, 150, 29)
BIAS_IN, BIAS_OUT, CONSTANTS, FILLER = (16, 128, 120), (3, 0, 50), (1, 2, 3, 4), -9


def picture_kernel(layout, dtype):
    element, staged = getattr(asc, dtype), place(asc.TPosition.A1, dtype)

    @asc.jit(check="error")
    def kernel(pixels, chroma, out, words):
        word = view(words).get_value
        steps = asc.AippParams(
            element,
            asc.AippPaddingParams(word(0), *CONSTANTS),
            asc.AippSwapParams(word(1) != 0, word(1) != 0, word(2) != 0),
            asc.AippSingleLineParams(word(3) != 0),
            asc.AippDataTypeConvParams(*MEANS, *MINS, *VARS),
            asc.AippChannelPaddingParams(word(4), FILLER),
            asc.AippColorSpaceConvParams(word(5) != 0, *MATRIX, *BIAS_IN, *BIAS_OUT),
        )
        if layout == AippInputFormat.YUV420SP_U8:
            asc.set_aipp_functions(view(pixels), view(chroma), layout, steps)
        else:
            asc.set_aipp_functions(view(pixels), layout, steps)
        asc.data_copy(staged(), view(out), OUT)
        drain()
        part = asc.LoadImageToLocalParams(*[word(i) for i in asc.static_range(6, 15)])
        asc.load_image_to_local(staged(), part)
        drain()
        asc.data_copy(view(out), staged(), OUT)

    return kernel


def channels_of(layout, pixels, chroma, swaps, drops_first):
    if layout == AippInputFormat.YUV400_U8:
        return np.dstack([pixels, 0 * pixels, 0 * pixels])
    if layout == AippInputFormat.YUV420SP_U8:
        shared = chroma.repeat(2, 0).repeat(2, 1)
        return np.dstack([pixels, shared[..., ::-1] if swaps else shared])
    colours = pixels[..., 1:] if drops_first and pixels.shape[2] == 4 else pixels[..., :3]
    return colours[..., ::-1] if swaps else colours


def padded(image, mode, sides):
    if mode != 2:
        return np.pad(image, (*sides, (0, 0)), "edge" if mode == 1 else "symmetric")
    for axis, (before, after) in enumerate(sides):
        size = image.shape[axis]
        image = image.take([*range(before), *range(size), *range(size - after, size)], axis)
    return image


@pytest.mark.parametrize(
    ("layout", "depth", "dtype"),
    [
        (AippInputFormat.YUV420SP_U8, 1, "float16"),
        (AippInputFormat.XRGB8888_U8, 4, "int8"),
        (AippInputFormat.RGB888_U8, 3, "float16"),
        (AippInputFormat.YUV400_U8, 1, "int8"),
    ],
)
def test_a_picture_is_cropped_converted_and_padded(rng, layout, depth, dtype):
    kernel, kind = picture_kernel(layout, dtype), NUMPY[dtype]
    for mode in [0, 1, 2, 3] * 6:
        pixels = rng.integers(256, size=(HEIGHT, WIDTH, depth), dtype=np.uint8)
        chroma = rng.integers(256, size=(HEIGHT // 2, WIDTH // 2, 2), dtype=np.uint8)
        swaps, drops_first, narrow, converts = rng.integers(2, size=4)
        one_row, (width, height) = rng.integers(4) == 0, rng.integers(3, 8, 2)
        x, y, sides = *2 * rng.integers(3, size=2), rng.integers([[2], [4]], size=(2, 2))

        image = channels_of(layout, pixels, chroma, swaps, drops_first).astype(int)
        image = image[y : y + (1 if one_row else height), x : x + width]
        if converts:
            from_yuv = depth == 1
            sums = (image - np.multiply(BIAS_IN, from_yuv)) @ np.reshape(MATRIX, (3, 3)).T
            image = ((sums + 128) // 256 + np.multiply(BIAS_OUT, not from_yuv)).clip(0, 255)
        image = image - MEANS
        if dtype == "float16":
            image = (image.astype(kind) - kind(MINS)) * kind(VARS)
        image = image.clip(-128, 127) if dtype == "int8" else image
        image = image[..., :1] if layout == AippInputFormat.YUV400_U8 and not converts else image
        channels = 4 if narrow else 32 // np.dtype(kind).itemsize
        image = np.pad(
            image, ((0, 0), (0, 0), (0, channels - image.shape[2])), constant_values=FILLER
        )
        if mode == 0:
            left, right = sides[1]
            image = np.pad(image, ((0, 0), (left, right), (0, 0)), constant_values=FILLER)
            image[:, :left, :4] = image[:, left + width :, :4] = CONSTANTS
        else:
            image = padded(image, mode, sides)

        out = rng.integers(100, size=OUT).astype(kind)
        wanted = out.copy()
        wanted[: image.size] = image.ravel()
        words = [mode, swaps, drops_first, one_row, narrow, converts, width, height, x, y, WIDTH]
        kernel[1](pixels, chroma, out, np.array([*words, *sides.ravel()]))
        assert_array_equal(out, wanted)
