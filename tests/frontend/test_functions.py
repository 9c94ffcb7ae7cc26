"""Helpers, inner functions and closures."""

import functools
import re

import numpy as np
import pytest

import asc


@asc.jit
def scale(x, factor: asc.ConstExpr[int] = 10, *, offset=0):
    return x * factor + offset


def test_a_helper_is_specialised_for_each_constant_and_dtype(on_model):
    def twice(a, x):
        return scale(a, 2), scale(a, 3), scale(x, 2), scale(a, 2)

    assert on_model(twice, (5, 0.25)) == [(10, 15, 0.5, 10)]
    text = asc.jit(lambda a, x: (twice(a, x), None)[1]).emit(5, 0.25)
    assert re.findall(r"inline (\w+) scale", text) == ["int32_t", "int32_t", "float"]


def test_defaults_keywords_and_stars(agrees):
    @asc.jit
    def total(*values, **named):
        return sum(values) + sum(named.values())

    agrees(lambda a: (scale(a), scale(offset=a, x=2), total(a, *(1, a), p=2, q=a)), (4,))


def test_a_helper_that_computes_a_constant_gives_a_constant(on_model):
    @asc.jit
    def half_of(n: asc.ConstExpr[int]):
        return n // 2

    assert on_model(lambda a: scale(a, half_of(8)), (3,)) == [12]


def test_a_helper_does_not_change_its_callers_variable(agrees):
    @asc.jit
    def drain(n):
        while n > 0:
            n -= 2
        return n

    agrees(lambda a: (drain(a), a), (5,))


def test_recursion_on_a_constant(agrees):
    @asc.jit
    def power(x, n: asc.ConstExpr[int]):
        return 1 if n == 0 else x * power(x, n - 1)

    agrees(lambda a: power(a, 5), (3,))


def test_calls_happen_in_pythons_order(on_model):
    @asc.jit
    def bump(counter):
        counter[0] += 1
        return counter[0]

    def order(a):
        counter = asc.array(asc.int32, [a])
        return counter[0] * 1000 + bump(counter) * 100 + scale(bump(counter), offset=bump(counter))

    assert on_model(order, (1,)) == [1000 + 200 + 34]


def test_inner_functions_see_the_current_value(agrees):
    def outer(n):
        def clamp(x, low=0):
            if x < low:
                return low
            for k in range(3):
                if x == k + total:
                    return -k
            return x

        total = 0
        for i in range(n):
            total += clamp(i * 3 - 4) + (lambda y: y + i)(1)
        return total, *map(clamp, (n, -n))

    agrees(outer, (0,), (6,))


def test_a_closure_of_a_factory(agrees):
    def make(step):
        @asc.jit
        def advance(x):
            return x + step

        return advance

    by_two, by_five = make(2), make(5)
    agrees(lambda a: (by_two(a), by_five(a), functools.partial(scale, a)(3)), (1,))


def magnitude(x):
    if x < 0:
        return -x
    return x


def next_power_of_two(n):
    power = 1
    while power < n:
        power *= 2
    return power


def test_plain_functions_work_on_constants_and_on_run_time_values(agrees):
    agrees(lambda a: (magnitude(a), scale(a, next_power_of_two(100))), (-3,), (4,))


def test_a_helper_may_change_its_callers_list(agrees):
    @asc.jit
    def push(items, x):
        items.append(x * 2)
        return items

    def collect(a):
        items = [a]
        same = push(items, a)
        same.append(1)
        return tuple(items)

    agrees(collect, (3,))


def test_postponed_annotations(load_module):
    module = load_module(
        """
        def make():
            Size = asc.ConstExpr[int]

            @asc.jit
            def kernel(out: asc.GlobalAddress, n: asc.int64, size: Size, later: Undefined):
                tensor = asc.GlobalTensor()
                tensor.set_global_buffer(out)
                tensor.set_value(0, n + len([0] * size) + later)

            return kernel
        """,
        header="from __future__ import annotations\nimport asc\n",
    )
    out = np.zeros(1, np.int64)
    module.make()[1](out, 2**40, 3, 1)
    assert out[0] == 2**40 + 4


def _double(x):
    return 2 * x


def _square(x):
    return x * x


def test_a_function_is_itself_to_comparisons_and_containers(agrees):
    def function(a):
        chosen, steps = _square, [_double]
        steps.insert(0, chosen)
        costs = {_double: 1, _square: 2}
        same = chosen is _square, chosen == _square, chosen != _double, asc.add is asc.add
        found = chosen in steps, steps.index(_double), costs.pop(chosen), len({chosen, _square})
        return *same, *found, chosen is _double, steps[0](a), sum(map(chosen, (a, 2)))

    agrees(function, (3,))


def test_a_repeated_call_gets_its_own_arguments_and_its_own_check(load_module):
    text = """
    @asc.jit
    def kernel(n: int, m: int):
        a = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 0, 64)
        b = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 256, 64)
        h = asc.LocalTensor(asc.float16, asc.TPosition.VECCALC, 512, 64)
        asc.add(a, a, b, n)
        asc.add(b, b, a, m)
        asc.add(a, src1=b, count=8, src0=a)
        asc.add(b, src1=a, count=8, src0=b)
        asc.add(b, src0=a, count=16, src1=b)
        asc.add(b, b, LAST, m)
    """
    calls = re.findall(r"Add\((.*)\)", load_module(text.replace("LAST", "b")).kernel.emit(1, 1))
    assert calls[:5] == ["a, a, b, n", "b, b, a, m", "a, a, b, 8", "b, b, a, 8", "b, a, b, 16"]
    with pytest.raises(asc.CompileError, match="must hold float32"):
        load_module(text.replace("LAST", "h")).kernel.emit(1, 1)
