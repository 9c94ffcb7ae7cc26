"""Operators and builtins on run-time numbers give what CPython gives."""

import itertools
import math

import numpy as np
import pytest

import asc

SIGNS = list(itertools.product((7, -7, 0, 6), (2, -2, 3)))


def test_division_rounds_as_python_does(on_model):
    def divide(a, b):
        return a // b, a % b, a / b, a * 0.5

    assert on_model(divide, (-7, 2), (7, 2)) == [(-4, 1, -3.5, -3.5), (3, 1, 3.5, 3.5)]


def test_integer_operators(agrees):
    def operators(a, b):
        quotient, rest = divmod(a, b)
        return a + b, a - b, a * b, quotient, rest, a & b, a | b, a ^ b, ~a, -a, +a, a - (b - a)

    agrees(operators, *SIGNS)


def test_ceildiv_rounds_up_whatever_the_signs(on_model):
    def up(a, b):
        return a.ceildiv(b), asc.ceildiv(a, b)

    assert on_model(up, *SIGNS) == [(math.ceil(a / b),) * 2 for a, b in SIGNS]


def test_the_least_integer_modulo_minus_one_is_zero(agrees):
    agrees(lambda a, b: a % b, (-(2**31), -1), (2**31 - 1, -1))


def test_float_floor_division_and_remainder(agrees):
    cases = [(7.5, 2.0), (-7.5, 2.0), (7.5, -2.0), (6.0, 1.5), (0.25, 8.0), (2.0**30, 3.0)]
    agrees(lambda a, b: (a // b, a % b), *cases)


def test_an_int_beside_a_float_is_a_float(on_model):
    def mixed(a):
        return a < 2.5, a == 2.0, a + 0.5, a // 1.5

    assert on_model(mixed, (2,), (3,)) == [(True, True, 2.5, 1.0), (False, False, 3.5, 2.0)]


def test_shifts_of_any_length(agrees):
    agrees(
        lambda a, b: (a >> b, a >> 3, (a & 1) << min(b, 30)), (-9, 1), (9, 31), (-9, 32), (9, 99)
    )
    agrees(lambda a, b: a << b, (-3, 4), (0, 100), (-1, 31))


def test_powers(agrees):
    agrees(lambda a, b: (a**b, 2**b, a**2, 1.5**b, a**-1, a**2.0), (3, 4), (-2, 5), (7, 0))
    agrees(lambda a, b: a**b, (-2, 31), (1, 2**31 - 1), (46340, 2))
    agrees(lambda a: (a**0.5, a**-0.5, math.sqrt(a)), (16,), (2,))


def test_builtins(agrees):
    def builtins(a, x):
        extremes = min(a, x), max(a, 3, -a), min([a, 2]), abs(a), abs(x)
        return (
            *extremes,
            int(x),
            float(a),
            bool(a),
            bool(x),
            math.floor(x),
            math.ceil(x),
            sum((a, a)),
        )

    agrees(builtins, (3, -2.5), (-4, 2.5), (0, 0.0), (1, -3.0))


def test_round_takes_a_half_to_the_even_side(agrees):
    agrees(
        lambda x: round(x), *[(x,) for x in (0.5, 1.5, -0.5, -2.5, 2.25, -2.75, 0.49999997)], (3,)
    )


def test_infinities_and_nan(agrees):
    def classify(x):
        return math.isnan(x), math.isinf(x), math.isfinite(x), x < 1, not x, bool(x), min(1.0, x)

    agrees(classify, (math.nan,), (-math.inf,), (0.0,))


def test_bools_count_as_integers(agrees):
    def count(a, b):
        p, q = a > 0, b > 0
        return p + q, p & q, p | q, p ^ q, -p, p * 2.5, p == q, not p

    agrees(count, (1, 1), (1, 0), (0, 0))


def test_and_or_give_an_operand_and_skip_the_rest(on_model):
    def logic(a, b):
        return b != 0 and a // b > 1, a or b, a and b, 4 or 2, 0 or b, not a

    assert on_model(logic, (4, 0), (4, 2), (0, 3)) == [
        (False, 4, 0, 4, 0, False),
        (True, 4, 2, 4, 2, False),
        (False, 3, 0, 4, 3, True),
    ]


def test_chained_comparisons_stop_early(agrees):
    agrees(
        lambda a, b: (0 < b <= a // b < 9, a == b == 2, a < b > 0), (8, 2), (8, 0), (2, 2), (1, 3)
    )


def test_membership_and_tuple_equality(agrees):
    def member(a, b):
        return a in (1, 2, b), a not in [3], a in range(2, 5), a in range(0, 9, 3), (a, b) == (3, 4)

    agrees(member, (1, 0), (3, 4), (4, 4), (5, 0))


def test_any_and_all_stop_early(agrees):
    def quantify(a, b):
        return any(a // each > 2 for each in (1, b)), all(
            each != 0 and a % each == 0 for each in (b, 2)
        )

    agrees(quantify, (6, 0), (2, 1), (2, 3))


def test_unsigned_values_compare_and_subtract_by_value(on_model):
    def unsigned(u, a):
        return u > a, u == a, u - 1, u // 2, a < u

    assert on_model(unsigned, (np.uint32(2**32 - 1), -1), (np.uint32(0), -1)) == [
        (True, False, 2**32 - 2, 2**31 - 1, True),
        (True, False, -1, 0, True),
    ]


def test_uint64_compares_with_negative_numbers(on_model):
    def wide(u, a):
        return u > a, u == a, a >= u, u > -1, (u & -32) == u - 31, u >> 60

    assert on_model(wide, (np.uint64(2**64 - 1), -1)) == [(True, False, False, True, True, 15)]


def test_small_integers_are_promoted(on_model):
    assert on_model(lambda a, b: (a * b, a - b), (np.int8(100), np.uint8(200))) == [(20000, -100)]


def test_a_large_constant_widens_the_arithmetic(agrees):
    agrees(lambda a: (a * 2**33, a + 2**31, -(2**31) - a * 2**32), (5,), (-5,))


def test_cast_keeps_the_low_bits(on_model):
    def cast(a):
        return (
            a.cast(asc.int8),
            a.cast(asc.uint8),
            a.cast(asc.int64) * a,
            asc.number(1, asc.int64) << 40,
        )

    assert on_model(cast, (100_200,)) == [(104, 104, 100_200**2, 2**40)]


def test_half_and_bfloat16_scalars_compute_in_float32(on_model):
    def thirds(x):
        return x.cast(asc.half) * 3, x.cast(asc.bfloat16) + 1, bool(x.cast(asc.half))

    half = float(np.float16(1 / 3))
    assert on_model(thirds, (1 / 3,)) == [(float(np.float32(half * 3)), 1.333984375, True)]


def test_float_constants_keep_their_value(on_model):
    def constants(x):
        return x * 0.1, x * 1e-40, x * 1e39, x * -math.inf, x * 16777217.0

    expected = (np.float32(0.1).item(), np.float32(1e-40).item(), math.inf, -math.inf, 16777216.0)
    assert on_model(constants, (1.0,)) == [expected]


@pytest.mark.parametrize(
    ("function", "case"),
    [
        (lambda a, b: a // b, (1, 0)),
        (lambda a, b: a % b, (1, 0)),
        (lambda a, b: a / b, (1, 0)),
        (lambda a, b: a % b, (1.0, 0.0)),
        (lambda a, b: a << b, (1, -1)),
        (lambda a, b: a**b, (2, -1)),
        (lambda a, b: (1, 2, 3)[a + b], (1, 2)),
        (lambda a, b: int(a * b), (1e30, 1.0)),
        (lambda a, b: math.sqrt(a - b), (1, 2)),
    ],
)
def test_what_python_raises_on_stops_the_kernel(on_model, function, case):
    with pytest.raises(asc.KernelError) as raised:
        on_model(function, case, check="off")
    assert raised.value.kind == "arithmetic"
    assert raised.value.lines[0].line == function.__code__.co_firstlineno


@pytest.mark.parametrize(
    ("function", "case"),
    [
        (lambda a, b: a * b, (2**16, 2**16)),
        (lambda a, b: a + b, (2**31 - 1, 1)),
        (lambda a, b: a << b, (1, 31)),
        (lambda a, b: a**b, (2, 31)),
        (lambda a, b: abs(a) + b, (-(2**31), 0)),
        (lambda a, b: (a - b) > 0, (np.uint64(0), np.uint64(1))),
    ],
)
def test_overflow_is_a_finding(on_model, function, case):
    with pytest.warns(asc.KernelWarning) as caught:
        on_model(function, case, check="warn")
    assert caught[0].message.kind == "arithmetic"
    assert caught[0].message.lines[0].line == function.__code__.co_firstlineno
