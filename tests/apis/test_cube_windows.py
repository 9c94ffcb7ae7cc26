"""The load that unfolds an image into the matrix of a convolution's windows."""

from typing import NamedTuple

import numpy as np
import pytest
from cube_rig import BITS, SLOT, LoadRig, c0, nz, whole_numbers, zn, zz
from numpy.testing import assert_array_equal

import asc

PAD = 5


class Convolution(NamedTuple):
    """Each pair is across, then down."""

    image: np.ndarray
    padding: np.ndarray
    stride: np.ndarray
    taps: np.ndarray
    dilation: np.ndarray

    @classmethod
    def random(cls, rng, dtype, channels):
        image = whole_numbers(rng, dtype, *rng.integers(8, 12, 2), channels)
        return cls(image, rng.integers(3, size=4), *rng.integers(1, [[3], [4], [3]], (3, 2)))

    def planes(self, dtype):
        channels = range(0, self.image.shape[2], c0(dtype))
        return [self.image[:, :, first : first + c0(dtype)] for first in channels]

    def in_l1(self, dtype):
        return np.concatenate([each.ravel() for each in self.planes(dtype)])

    def matrix(self, dtype):
        (left, right, top, bottom), reach = self.padding, (self.taps - 1) * self.dilation + 1
        parts = []
        for plane in self.planes(dtype):
            padded = np.pad(plane, ((top, bottom), (left, right), (0, 0)), constant_values=PAD)
            windows = np.lib.stride_tricks.sliding_window_view(padded, reach[::-1], axis=(0, 1))
            (sx, sy), (dx, dy) = self.stride, self.dilation
            windows = windows[::sy, ::sx, :, ::dy, ::dx].transpose(0, 1, 3, 4, 2)
            parts.append(windows.reshape(windows.shape[0] * windows.shape[1], -1))
        return np.hstack(parts)

    def words(self, columns, rows, left, top, transposes):
        shape = *self.stride, *self.taps, *self.dilation
        return [*self.padding, *self.image.shape, columns, rows, left, top, *shape, transposes]


@asc.jit
def params_of(word):
    padding = [word(0), word(1), word(2), word(3)]
    return asc.LoadData3DParamsV2(
        padding, *[word(i) for i in asc.static_range(4, 17)], word(17) != 0, PAD
    )


@asc.jit
def unfold(dst, src, word):
    asc.load_data(dst, src, params_of(word))


def laid_out(block, memory, dtype, transposes, chip="a2"):
    if memory == "L0A" and not transposes:
        return (nz if chip == "950" else zz)(block, dtype)
    side = max(16, c0(dtype))
    block = np.pad(block, [(0, -size % side) for size in block.shape])
    return zn(block, dtype) if memory == "L0B" else laid_out(block.T, memory, dtype, False, chip)


@pytest.mark.parametrize(
    ("memory", "dtype", "chip"),
    [
        ("L0A", "int4", "a2"),
        ("L0A", "int8", "a2"),
        ("L0A", "float16", "a2"),
        ("L0A", "float32", "a2"),
        ("L0B", "bfloat16", "a2"),
        ("L0B", "float32", "a2"),
        ("L0A", "int8", "950"),
    ],
)
def test_a_block_of_the_windows_is_loaded(rng, memory, dtype, chip):
    rig, full = LoadRig(unfold, memory, dtype, chip), c0(dtype)
    least = 8 if dtype == "int4" else 4
    for channels in [full, 2 * full, least, full + least, full + full // 2] * 4:
        convolution = Convolution.random(rng, dtype, channels)
        matrix = convolution.matrix(dtype)
        top, left = rng.integers(len(matrix)), full * rng.integers(-(-matrix.shape[1] // full))
        block = matrix[top : top + 48, left : left + 4 * full]
        transposes = (BITS[dtype] >= 16 or chip == "950") and rng.integers(2)
        words = convolution.words(*block.shape[::-1], left, top, transposes)
        wanted, after = rig.run(rng, convolution.in_l1(dtype), words)
        fractals = laid_out(block, memory, dtype, transposes, chip)
        wanted[: len(fractals)] = fractals
        assert_array_equal(after, wanted)
    with pytest.raises(asc.KernelError, match="leaves 3 for the last plane"):
        rig.run(rng, np.zeros(0, int), Convolution.random(rng, dtype, 3).words(16, 16, 0, 0, 0))


@asc.jit
def set_registers(word):
    padding = [word(0), word(1), word(2), word(3)]
    asc.set_fmatrix(word(4), word(5), padding, asc.FmatrixMode.FMATRIX_LEFT)
    asc.set_load_data_padding_value(asc.number(PAD, asc.float16))
    asc.set_load_data_repeat(asc.LoadDataRepeatParam(word(18), word(19), word(20)))
    asc.set_load_data_boundary(word(21))


@asc.jit
def from_registers(dst, src, word):
    set_registers(word)
    params = params_of(word)
    params.l1_h, params.pad_value = 1, 0
    asc.load_data(dst, src[word(22) :], params, asc.IsResetLoad3dConfig(False, False))


@asc.jit
def packed(dst, src, word):
    set_registers(word)
    params = asc.LoadData3DParamsV2Pro(word(6), word(17) != 0)
    params.ext_config = sum([word(7 + i) << 16 * i for i in asc.static_range(4)])
    params.filter_config = sum([word(11 + i) << 8 * i for i in asc.static_range(6)])
    asc.load_data(dst, src[word(22) :], params)


@pytest.mark.parametrize("load", [from_registers, packed], ids=["fields", "packed"])
def test_registers_give_the_image_its_repeats_and_its_ring(rng, load):
    rig = LoadRig(load, "L0A", "float16")
    for across, transposes, start in [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 6400)]:
        convolution = Convolution.random(rng, "float16", 32)._replace(
            stride=np.array([1, 1]), taps=np.array([3, 2]), dilation=np.array([1, 1])
        )
        matrix = convolution.matrix("float16")
        if across:
            block = np.hstack([matrix[:16, first : first + 32] for first in (16, 64)])
        else:
            block = np.vstack([matrix[first : first + 16, 16:48] for first in (0, 16)])
        ring = np.resize(convolution.in_l1("float16"), SLOT // 2)
        words = [*convolution.words(32, 16, 16, 0, transposes), 2, 1 + 2 * across, across]
        wanted, after = rig.run(rng, np.roll(ring, start), [*words, SLOT if start else 0, start])
        fractals = laid_out(block, "L0A", "float16", transposes)
        wanted[: len(fractals)] = fractals
        assert_array_equal(after, wanted)
