"""The scalar unit's bit counts, conversions and limits, against Python's integers and NumPy."""

import math

import ml_dtypes
import numpy as np
import pytest
from kernel_parts import drain, local, view
from vector_rig import NUMPY, SOCS

import asc
from asc import RoundMode


def test_bits_are_counted_and_found(rng):
    @asc.jit(check="error")
    def kernel(x, y, count: int):
        values, results = view(x), view(y)
        for i in range(count):
            value = values.get_value(i)
            results.set_value(6 * i, asc.get_bit_count(value, 0))
            results.set_value(6 * i + 1, asc.scalar_get_count_of_value(value, 1))
            results.set_value(6 * i + 2, asc.get_sff_value(value, 0))
            results.set_value(6 * i + 3, asc.scalar_get_sff_value(value, 1))
            results.set_value(6 * i + 4, asc.count_leading_zero(value))
            signed = x.reinterpret_cast(asc.int64)
            same = asc.count_bits_cnt_same_as_sign_bit(view(signed).get_value(i))
            results.set_value(6 * i + 5, same)

    some = rng.integers(0, 2**64, 40, np.uint64) >> rng.integers(0, 64, 40, np.uint64)
    x = np.concatenate([some, ~some, np.array([0, 1, 2**63, 2**64 - 1], np.uint64)])
    y = np.zeros((len(x), 6), np.int64)
    kernel[1](x, y, len(x))
    for value, row in zip(x.tolist(), y.tolist(), strict=True):
        text = f"{value:064b}"
        run = 64 - len(text.lstrip(text[0]))
        assert row == [
            text.count("0"), text.count("1"), text[::-1].find("0"), text[::-1].find("1"),
            64 - value.bit_length(), -1 if run == 64 else run - 1,
        ]  # fmt: skip


def test_a_scalar_is_cast_with_each_rounding(rng):
    @asc.jit(check="error")
    def kernel(x, y, z, count: int):
        values, whole, halves = view(x), view(y), view(z)
        for i in range(count):
            value = values.get_value(i)
            whole.set_value(4 * i, asc.scalar_cast(value, asc.int32, RoundMode.CAST_RINT))
            whole.set_value(4 * i + 1, asc.scalar_cast(value, asc.int32, RoundMode.CAST_FLOOR))
            whole.set_value(4 * i + 2, asc.cast(value, asc.int32, RoundMode.CAST_CEIL))
            whole.set_value(4 * i + 3, asc.cast(value, asc.int32, RoundMode.CAST_ROUND))
            halves.set_value(i, asc.scalar_cast(value, asc.float16, RoundMode.CAST_ODD))

    x = np.concatenate([np.arange(-7, 8) / 2, rng.normal(0, 100, 50)]).astype(np.float32)
    y, z = np.zeros((len(x), 4), np.int32), np.zeros(len(x), np.float16)
    kernel[1](x, y, z, len(x))
    assert y.tolist() == [
        [round(v), math.floor(v), math.ceil(v), math.trunc(v + math.copysign(0.5, v))]
        for v in x.tolist()
    ]
    cut = (x.view(np.uint32) & ~np.uint32(0x1FFF)).view(np.float32)
    np.testing.assert_array_equal(z.view("u2"), cut.astype(np.float16).view("u2") | (cut != x))


@pytest.mark.parametrize("dtype", ["uint32", "uint64"])
def test_a_division_becomes_a_product_and_a_shift(rng, dtype):
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x):
        cells = view(x)
        magic, shift = asc.get_uint_div_magic_and_shift(cells.get_value(0))
        cells.set_value(0, magic)
        cells.set_value(1, shift)

    bits = np.iinfo(dtype).bits
    for divisor in (1, 2, 3, 7, 64, 1000, 2 ** (bits - 1) - 1):
        cells = np.array([divisor, 0], dtype)
        kernel[1](cells)
        magic, shift = cells.tolist()
        for x in rng.integers(0, 2 ** (bits - 1), 20).tolist():
            assert ((x * magic >> bits) + x) >> shift == x // divisor
    with pytest.raises(asc.KernelError, match="given 0 for `divisor`"):
        kernel[1](np.zeros(2, dtype))


def test_a_quotient_is_rounded_up(capsys):
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(n: int):
        print(asc.ceil_division(n, 4), asc.ceil_division(n, 3), asc.ceil_division(n, 0))

    kernel[1](9)
    assert capsys.readouterr().out == "3 3 0\n"


@pytest.mark.parametrize("dtype", ["int8", "uint32", "float16", "bfloat16", "float32"])
def test_a_type_knows_its_limits(dtype):
    element, is_float = getattr(asc, dtype), "float" in dtype

    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x, y):
        out, limits = view(x), asc.NumericLimits(element)
        out.set_value(0, limits.max())
        out.set_value(1, limits.lowest())
        out.set_value(2, limits.min())
        if is_float:
            out.set_value(3, limits.denorm_min())
            out.set_value(4, limits.infinity())
            out.set_value(5, limits.negative_infinity())
            out.set_value(6, limits.quiet_nan())
            out.set_value(7, limits.signaling_nan())
        tile = local(element, 0, 32)
        limits.max(tile, 32)
        limits.lowest(tile, 5)
        drain()
        asc.data_copy(view(y), tile, 32)

    x, y = np.zeros(8, NUMPY[dtype]), np.zeros(32, NUMPY[dtype])
    kernel[1](x, y)
    info = ml_dtypes.finfo(x.dtype) if is_float else np.iinfo(dtype)
    assert y.tolist() == [info.min] * 5 + [info.max] * 27
    assert x[:3].tolist() == [info.max, info.min, info.smallest_normal if is_float else info.min]
    if is_float:
        assert x[3:6].tolist() == [info.smallest_subnormal, np.inf, -np.inf]
        assert all(map(math.isnan, x[6:].tolist()))
        assert (x[6:].view(f"u{x.itemsize}") >> info.nmant - 1 & 1).tolist() == [1, 0]
