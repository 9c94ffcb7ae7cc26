"""Fixpipe, and the DataCopy out of L0C."""

import functools

import numpy as np
import pytest
from cube_rig import Rig, encode, load_all, place, slot, sum_type, sums_of, zn, zz
from kernel_parts import drain
from numpy.testing import assert_array_equal
from vector_rig import NUMPY

import asc
from asc import QuantModes, TPosition

M, N = 48, 64
OUT = 4096
"""The elements of the destination."""
ROWS, COLUMNS, SRC_STRIDE, DST_STRIDE, COUNT, SRC_STEP, DST_STEP, RELU, SPLIT, FORM = range(10)
ND, NZ, COPY_ND, COPY_NZ, L1, COPY_L1, ADDED = range(7)

MODES = [
    ("NoQuant", "float32", "float32"),
    ("NoQuant", "int8", "int32"),
    ("F322F16", "float32", "float16"),
    ("F322BF16", "float32", "bfloat16"),
    ("DEQF16", "int8", "float16"),
    ("VDEQF16", "int8", "float16"),
    ("QF322B8_PRE", "float32", "int8"),
    ("VQF322B8_PRE", "float32", "uint8"),
    ("REQ8", "int8", "uint8"),
    ("VREQ8", "int8", "int8"),
]


@functools.cache
def drain_rig(mode, operands, dtype, chip="a2"):
    left, right = place(TPosition.A2, operands), place(TPosition.B2, operands)
    a, b, table, staged = slot(0, operands), slot(1, operands), slot(2, "uint64"), slot(3, dtype)
    sums, buffer = sums_of(operands), place(TPosition.C2PIPE2GM, "uint64", size=8 * N)
    quant, by_column = QuantModes[mode], mode.startswith("V")
    reaches_l1 = mode != "NoQuant"

    @asc.jit
    def fixpipe(dst, params, config):
        if by_column:
            asc.fixpipe(dst, sums(), table(), params, config)
        else:
            asc.fixpipe(dst, sums(), params, config)

    @asc.jit
    def body(out, word):
        load_all(left(), a())
        load_all(right(), b())
        asc.mmad(sums(), left(), right(), asc.MmadParams(M, N, N))
        asc.data_copy(buffer(), table(), N)
        drain()
        form, n, m = word(FORM), word(COLUMNS), word(ROWS)
        params = asc.FixpipeParamsV220(
            n, m, word(SRC_STRIDE), word(DST_STRIDE), deq_scalar=word(10)
        )
        params.nd_num, params.quant_pre = word(COUNT), quant
        params.src_nd_stride, params.dst_nd_stride = word(SRC_STEP), word(DST_STEP)
        params.relu_en, params.is_channel_split = word(RELU) != 0, word(SPLIT) != 0
        copy = asc.DataCopyCO12DstParams(
            n, m, word(DST_STRIDE), word(SRC_STRIDE), quant, word(RELU), word(SPLIT) != 0
        )
        copy.nz2nd_en = form == COPY_ND
        if form in (COPY_ND, COPY_NZ, COPY_L1):
            asc.set_fixpipe_nz2nd_flag(word(COUNT), word(SRC_STEP), word(DST_STEP))
            asc.set_fix_pipe_pre_quant_flag(word(10))
            asc.set_fix_pipe_config(buffer())
        if form == ADDED:
            asc.set_atomic_add(asc.float32)
        if form in (ND, ADDED):
            fixpipe(out, params, asc.FixpipeConfig.cfg_row_major())
        elif form == NZ:
            fixpipe(out, params, asc.CFG_NZ)
        elif form in (COPY_ND, COPY_NZ):
            asc.data_copy(out, sums(), copy)
        elif reaches_l1:
            if form == L1:
                fixpipe(staged(), params, asc.FixpipeConfig(asc.CO2Layout.NZ))
            else:
                asc.data_copy(staged(), sums(), copy)
            drain()
            asc.data_copy(out, staged(), OUT)
        asc.set_atomic_none()

    return Rig(body, chip)


class Result:
    """A result in L0C, with a word for each column and what the destination holds at first."""

    def __init__(self, rng, mode, operands, dtype):
        self.key, self.mode, self.dtype = (mode, operands, dtype), mode, dtype
        if operands == "int8":
            a, b = rng.integers(-128, 128, (M, N)), rng.integers(-128, 128, (N, N))
        else:
            a, b = rng.normal(0, 40000, (M, N)).astype(np.float32), np.eye(N, dtype=np.float32)
        self.sums = (a @ b).astype(sum_type(operands))
        count = N if mode.startswith("V") else 1
        self.factors = (rng.normal(size=count) / 200).astype(np.float32)
        self.offsets, self.shifts = rng.integers(-256, 256, count), rng.integers(-2, 4, count)
        words = self.factors.view(np.uint32).astype(np.int64) | (self.offsets & 511) << 37
        words |= np.where(self.shifts > 0, 16 + self.shifts - 1, 0) << 32
        self.words = words | (dtype == "int8") << 46
        self.before = rng.integers(100, size=OUT).astype(NUMPY[dtype])
        self._slots = [encode(zz(a, operands), operands), encode(zn(b, operands), operands)]
        self._slots += [self.words.view(np.uint8), self.before.view(np.uint8)]

    def converted(self, relu):
        values = np.maximum(self.sums, 0) if relu else self.sums
        if self.mode in ("NoQuant", "F322F16", "F322BF16"):
            return values.astype(NUMPY[self.dtype])
        if values.dtype == np.int32:
            shifted = np.clip(values >> np.maximum(self.shifts, 0), -32768, 32767)
            values = np.where(self.shifts > 0, shifted, values)
        factors = (self.factors.view(np.uint32) >> 13 << 13).view(np.float32)
        values = values.astype(np.float32) * factors
        if "int" in self.dtype:
            limits = np.iinfo(self.dtype)
            values = (np.rint(values).clip(-256, 255) + self.offsets).clip(limits.min, limits.max)
        return values.astype(NUMPY[self.dtype])

    def drain(self, *words):
        rig = drain_rig(*self.key)
        return rig.run(self._slots, self.before.copy(), [*words, self.words[0]])


@pytest.mark.parametrize(("mode", "operands", "dtype"), MODES)
def test_a_result_becomes_row_major(rng, mode, operands, dtype):
    for form in [ND, COPY_ND] * 4:
        result, relu = Result(rng, mode, operands, dtype), rng.integers(2)
        count = rng.integers(3)
        m, n = rng.integers(1, 17 if count > 1 else M + 1), rng.integers(1, N + 1)
        stride, wanted = n + rng.integers(9), result.before.copy()
        for i in range(count):
            places = 1500 * i + stride * np.arange(m)[:, None] + np.arange(n)
            wanted[places] = result.converted(relu)[32 * i :][:m, :n]
        assert_array_equal(result.drain(m, n, M, stride, count, 2, 1500, relu, 0, form), wanted)


@pytest.mark.parametrize(("mode", "operands", "dtype"), MODES)
def test_a_result_stays_in_fractals(rng, mode, operands, dtype):
    width = np.dtype(NUMPY[dtype]).itemsize
    for form in [NZ, COPY_NZ, *([] if mode == "NoQuant" else [L1, COPY_L1])] * 4:
        result, relu = Result(rng, mode, operands, dtype), rng.integers(2)
        split = dtype == "float32" and rng.integers(2)
        unit, strip = (8, 8) if split else (16, 32 if width == 1 else 16)
        m, n = rng.integers(1, M + 1), unit * rng.integers(1, N // unit + 1)
        stride, wanted = m * strip * width // 32 + rng.integers(3), result.before.copy()
        for first in range(0, n, strip):
            piece = result.converted(relu)[:m, first : min(n, first + strip)].ravel()
            wanted[first // strip * stride * 32 // width :][: len(piece)] = piece
        assert_array_equal(result.drain(m, n, M, stride, 1, 0, 0, relu, split, form), wanted)


def test_fixpipe_obeys_the_atomic_mode(rng):
    result = Result(rng, *MODES[0])
    wanted = result.before.copy()
    wanted[: M * N] += result.sums.ravel()
    assert_array_equal(result.drain(M, N, M, N, 1, 0, 0, 0, 0, ADDED), wanted)


@pytest.mark.parametrize(
    ("key", "n", "says"),
    [
        (("NoQuant", "float32", "float16"), 16, "Give F322F16 for `quant_pre`"),
        (("QF322F16_PRE", "float32", "float16"), 16, "does not turn float32 into float16"),
        (MODES[0], 24, "must be a multiple of 16"),
    ],
)
def test_parameters_that_do_not_agree_are_refused(rng, key, n, says):
    with pytest.raises(asc.KernelError, match=says):
        Result(rng, *key).drain(16, n, M, 32, 1, 0, 0, 0, 0, NZ)


@pytest.mark.parametrize(
    ("operands", "sums", "dtype"),
    [
        ("float16", "float32", "float16"),
        ("float16", "float16", "float16"),
        ("int8", "int32", "int32"),
    ],
)
def test_the_310p_moves_a_result_to_ub(rng, operands, sums, dtype):
    left, right = place(TPosition.A2, operands), place(TPosition.B2, operands)
    a_l1, b_l1 = slot(0, operands), slot(1, operands)
    result, staged = place(TPosition.CO1, sums), place(TPosition.CO2, dtype)

    @asc.jit
    def body(out, word):
        load_all(left(), a_l1())
        load_all(right(), b_l1())
        asc.data_copy(staged(), out, OUT)
        for i in range(2):
            asc.mmad(result(), left(), right(), asc.MmadParams(M, N, 32, cmatrix_init_val=i == 0))
            drain()
        enhanced = asc.DataCopyEnhancedParams(asc.BlockMode.BLOCK_MODE_MATRIX, is_relu_in=True)
        if word(0) != 0:
            enhanced.deq_scale = asc.DeqScale.VDEQ16
        asc.data_copy(staged(), result(), asc.DataCopyParams(4, 2, 1, 4), enhanced)
        drain()
        asc.data_copy(out, staged(), OUT)

    a, b = rng.integers(-5, 6, (M, 32)), rng.integers(-5, 6, (32, N))
    slots = [encode(zz(a, operands), operands), encode(zn(b, operands), operands)]
    rig, out = Rig(body, "310p"), np.ones(OUT, NUMPY[dtype])
    wanted, stride = out.copy(), 512 + 4 * 32 // out.itemsize
    for i, panel in enumerate(np.hsplit(np.maximum(2 * a @ b, 0)[:32], 4)):
        wanted[i * stride :][:512] = panel.ravel()
    assert_array_equal(rig.run(slots, out, [0]), wanted)
    with pytest.raises(asc.KernelError, match=r"VDEQ16\. The CPU model does not execute"):
        rig.run(slots, out, [1])
