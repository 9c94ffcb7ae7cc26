"""Mmad, in the true layouts, against NumPy's products."""

import functools

import ml_dtypes
import numpy as np
import pytest
from cube_rig import (
    FRACTALS,
    Rig,
    c0,
    cut,
    encode,
    load_all,
    nz,
    place,
    slot,
    sum_type,
    sums_of,
    two_of_four,
    whole_numbers,
    zn,
    zz,
)
from kernel_parts import drain
from numpy.testing import assert_array_equal
from vector_rig import NUMPY

import asc
from asc import TPosition

FRESH, AGAIN, AGAIN_BY_OLD_FLAG, BIAS_IN_TABLE, BIAS_GIVEN = range(5)
JUNK = 7
"""What the padding of a fractal holds."""


@functools.cache
def product_rig(dtype, chip="a2"):
    left, right = place(TPosition.A2, dtype), place(TPosition.B2, dtype)
    a, b, bias = slot(0, dtype), slot(1, dtype), slot(2, sum_type(dtype))
    sums, table = sums_of(dtype), place(TPosition.C2, sum_type(dtype), size=1024)
    takes_bias = dtype != "int4"

    @asc.jit
    def body(out, word):
        m, n, start = word(0), word(1), word(3)
        load_all(left(), a())
        load_all(right(), b())
        asc.data_copy(table(), bias(), 256)
        drain()
        asc.set_hf32_mode(word(5) != 0)
        if word(5) == 2:
            asc.set_hf32_trans_mode(asc.HF32TransMode.NEAREST_ZERO)
        if chip == "a2":
            asc.set_saturation_flag(word(7) != 0, asc.SaturationMode.FLOAT)
        asc.set_mm_row_major()
        params = asc.MmadParams(m, n, word(2), k_direction_align=word(4) != 0)
        params.disable_gemv = word(6) != 0
        if start in (AGAIN, AGAIN_BY_OLD_FLAG):
            asc.mmad(sums(), left(), right(), params)
            drain()
        params.is_bias = start == AGAIN_BY_OLD_FLAG
        params.cmatrix_init_val = start in (FRESH, AGAIN_BY_OLD_FLAG)
        params.cmatrix_source = start == BIAS_IN_TABLE
        if takes_bias and start == BIAS_GIVEN:
            asc.mmad(sums(), left(), right(), table()[16:], params)
        else:
            asc.mmad(sums(), left(), right(), params)
        drain()
        asc.fixpipe(out, sums(), asc.FixpipeParamsV220(n, m, asc.ceildiv(m, 16) * 16, n))
        if chip == "a2":
            asc.set_saturation_flag(False, asc.SaturationMode.FLOAT)

    return Rig(body, chip)


def multiply(dtype, a, b, *, left=zz, start=FRESH, bias=(), flags=(0, 0, 0, 0), chip="a2"):
    (m, k), n = a.shape, b.shape[1]
    slots = [encode(left(a, dtype, JUNK), dtype), encode(zn(b, dtype, JUNK), dtype)]
    slots.append(encode(bias, sum_type(dtype)))
    out = np.zeros((m, n), sum_type(dtype))
    return product_rig(dtype, chip).run(slots, out, [m, n, k, start, *flags])


def plain_row(a, *_):
    return a


@pytest.mark.parametrize("dtype", ["int4", "int8", "float16", "bfloat16", "float32"])
def test_mmad_adds_a_product_to_what_it_starts_as(rng, dtype):
    for start in [*range(4 if dtype == "int4" else 5)] * 4:
        m, n, k = rng.choice([1, rng.integers(2, 65)]), rng.integers(1, 65), rng.integers(1, 65)
        k += k % 2 * (dtype == "int4")
        a, b = whole_numbers(rng, dtype, m, k), whole_numbers(rng, dtype, k, n)
        bias = rng.integers(-999, 999, 256)
        first = [0, a @ b, a @ b, bias[:n], bias[16:][:n]][start]
        left = plain_row if m == 1 else zz
        assert_array_equal(multiply(dtype, a, b, left=left, start=start, bias=bias), first + a @ b)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_each_term_and_each_sum_is_rounded_to_float32(rng, dtype):
    a, b = (rng.normal(0, 9, shape).astype(NUMPY[dtype]) for shape in ((37, 53), (53, 41)))
    a[3, 5], b[6, 7] = np.inf, np.nan
    wanted = np.zeros((37, 41), np.float32)
    for column, row in zip(a.T.astype(np.float32), b.astype(np.float32), strict=True):
        wanted += np.outer(column, row)
    assert_array_equal(multiply(dtype, a, b), wanted)
    assert_array_equal(multiply(dtype, a, b, flags=(0, 0, 0, 1)), np.nan_to_num(wanted))


def test_integer_sums_are_exact_beyond_24_bits_and_saturate(rng):
    a, b = rng.integers(-128, -126, (1, 1024)), rng.integers(-128, -126, (1024, 16))
    bias = np.array([2**31 - 9, 1, -(2**31)] * 16)
    result = multiply("int8", a, b, left=plain_row, start=BIAS_IN_TABLE, bias=bias)
    assert_array_equal(result, np.minimum(a @ b + bias[:16], 2**31 - 1))


def test_k_direction_align_skips_a_fractal_of_each_row(rng):
    a, b = whole_numbers(rng, "float32", 40, 36), whole_numbers(rng, "float32", 36, 20)

    def wider(matrix, dtype, fill):
        return zz(np.pad(matrix, ((0, 0), (0, 12)), constant_values=fill), dtype)

    assert_array_equal(multiply("float32", a, b, left=wider, flags=(1, 0, 0, 0)), a @ b)


def test_the_950_has_its_left_matrix_in_columns(rng):
    for m, left, no_gemv in [(40, nz, 0), (1, plain_row, 0), (1, nz, 1)]:
        a, b = whole_numbers(rng, "float32", m, 36), whole_numbers(rng, "float32", 36, 20)
        result = multiply("float32", a, b, left=left, flags=(0, 0, no_gemv, 0), chip="950")
        assert_array_equal(result, a @ b)


@pytest.mark.parametrize(("chip", "left", "bits"), [("a2", zz, 11), ("950", nz, 10)])
def test_hf32_rounds_the_operands(rng, chip, left, bits):
    # Quarters of the last place that is kept, so that a quarter of them are ties.
    steps = rng.choice([-1, 1], (16, 16)) * rng.integers(4 << bits, 8 << bits, (16, 16)) / 4
    to_zero = np.sign(steps) * np.ceil(np.abs(steps) - 0.5)
    for mode, wanted in [(0, steps), (1, np.rint(steps)), (2, to_zero)]:
        for a, b in [(steps, np.eye(16)), (np.eye(16), steps)]:
            result = multiply("float32", a, b, left=left, flags=(0, mode, 0, 0), chip=chip)
            assert_array_equal(result, wanted)


def test_a_sparse_product_restores_the_dropped_rows(rng):
    left, right = place(TPosition.A2, "int8"), place(TPosition.B2, "int8")
    a_l1, b_l1, indices = slot(0, "int8"), slot(1, "int8"), slot(2, "uint8")
    sums, (m, n, k) = sums_of("int8"), (40, 48, 128)

    @asc.jit
    def body(out, _):
        load_all(left(), a_l1())
        asc.load_data_with_sparse(
            right()[512:], b_l1(), indices(), asc.LoadData2DParams(2, FRACTALS // 4)
        )
        drain()
        asc.mmad_with_sparse(sums(), left(), right()[512:], asc.MmadParams(m, n, k))
        drain()
        asc.fixpipe(out, sums(), asc.FixpipeParamsV220(n, m, 48, n))

    a, kept = whole_numbers(rng, "int8", m, k), whole_numbers(rng, "int8", n, k // 4, 2)
    dense, codes = two_of_four(rng, kept)
    slots = [
        encode(cut(a, c0("int8")), "int8"),
        np.pad(encode(nz(kept.reshape(n, -1), "int8"), "int8"), (2 * 512, 0)),
        np.pad(cut(codes, 8).swapaxes(0, 1).ravel(), (2 * 128, 0)),
    ]
    result = Rig(body).run(slots, np.zeros((m, n), np.int32), [])
    assert_array_equal(result, a @ dense.T)


def test_the_950_multiplies_8_bit_floats(rng):
    kinds = {"float8_e4m3fn": ml_dtypes.float8_e4m3fn, "float8_e5m2": ml_dtypes.float8_e5m2}
    a_bytes, b_bytes = place(TPosition.A2, "uint8"), place(TPosition.B2, "uint8")
    a_l1, b_l1, sums = slot(0, "uint8"), slot(1, "uint8"), sums_of("float32")
    a_type, b_type = (getattr(asc, name) for name in kinds)

    @asc.jit
    def body(out, _):
        load_all(a_bytes(), a_l1())
        load_all(b_bytes(), b_l1())
        a, b = a_bytes().reinterpret_cast(a_type), b_bytes().reinterpret_cast(b_type)
        asc.mmad(sums(), a, b, asc.MmadParams(256, 128, 1))
        drain()
        asc.fixpipe(out, sums(), asc.FixpipeParamsV220(128, 256, 256, 128))

    rig, a = Rig(body, "950"), np.arange(256, dtype=np.uint8)[:, None]
    for b in a.reshape(2, 1, 128):
        slots = [nz(a, "uint8").ravel(), zn(b, "uint8").ravel()]
        wide = [
            x.view(kind).astype(np.float32) for x, kind in zip((a, b), kinds.values(), strict=True)
        ]
        assert_array_equal(rig.run(slots, np.zeros((256, 128), np.float32), []), np.outer(*wide))
