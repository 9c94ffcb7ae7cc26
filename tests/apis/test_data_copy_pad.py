"""DataCopyPad in each mode, and InitOutput."""

import numpy as np
import pytest
from copy_rig import Rig
from kernel_parts import view
from vector_rig import word

import asc
from asc import PaddingMode


@asc.jit
def bursts_of(words):
    return asc.DataCopyExtParams(word(words, 0), word(words, 1), word(words, 2), word(words, 3))


@asc.jit
def padding_of(dst, words):
    return asc.DataCopyPadExtParams(dst.dtype, True, word(words, 4), word(words, 5), 7)


@asc.jit
def padded(dst, src, words):
    asc.data_copy_pad(dst, src, bursts_of(words), padding_of(dst, words))


@asc.jit
def compact_in(dst, src, words):
    asc.data_copy_pad(dst, src, bursts_of(words), padding_of(dst, words), PaddingMode.Compact)


@asc.jit
def compact_out(dst, src, words):
    asc.data_copy_pad(dst, src, bursts_of(words), PaddingMode.Compact)


@pytest.mark.parametrize("chip", ["a2", "950"])
@pytest.mark.parametrize("dtype", ["uint8", "int32"])
def test_each_burst_is_padded_to_whole_blocks(rng, dtype, chip):
    rig, size = Rig(padded, "GM", "UB", dtype, chip), np.dtype(dtype).itemsize
    for _ in range(8):
        count, length, left, right, dst_gap = rng.integers(1, 8, 5)
        gap = rng.integers(-length if chip == "950" else 0, 5)
        src, wanted, got = rig.run(rng, count, length * size, gap * size, dst_gap, left, right)
        whole = -(-(left + length + right) * size // 32) * 32 // size
        for i in range(count):
            row = wanted[i * (whole + dst_gap * 32 // size) :][:whole]
            row[:] = 7
            row[left : left + length] = src[i * (length + gap) :][:length]
        np.testing.assert_array_equal(got, wanted)
    too_low = -9 if chip == "950" else -1
    with pytest.raises(asc.KernelError, match=f"a gap of {too_low} between bursts"):
        rig.run(rng, 2, 8, too_low, 0, 0, 0)


def test_compact_bursts_follow_each_other(rng):
    src, wanted, got = Rig(compact_in, "GM", "UB", "int16", "950").run(rng, 3, 50, 6, 9, 2, 2)
    wanted[:80] = [*src[:84].reshape(3, 28)[:, :25].flat, *[7] * 5]
    np.testing.assert_array_equal(got, wanted)

    src, wanted, got = Rig(compact_out, "UB", "GM", "int16", "950").run(rng, 3, 50, 9, 6)
    wanted[:84].reshape(3, 28)[:, :25] = src[:75].reshape(3, 25)
    np.testing.assert_array_equal(got, wanted)


def test_only_the_950_pads_into_l1(rng):
    with pytest.raises(asc.KernelError, match="cannot copy to L1"):
        Rig(padded, "GM", "L1", "int32").run(rng, 1, 8, 0, 0, 0, 0)


@pytest.mark.parametrize("count", [0, 5, 5000])
def test_global_memory_is_filled(count):
    @asc.jit(check="error")
    def kernel(x, count: int):
        data = view(x)
        asc.init_output(data[1:], count, 2.5)

    x = np.zeros(5002, np.float32)
    kernel[1](x, count)
    assert x.tolist() == [0] + [2.5] * count + [0] * (5001 - count)
