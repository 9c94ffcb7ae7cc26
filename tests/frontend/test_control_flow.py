"""Branches, loops and exits give what CPython gives."""

import numpy as np
import pytest

import asc


def test_a_while_loop_counts(on_model):
    def count(b):
        i = 0
        while i < b:
            i += 1
        return i

    assert on_model(count, (5,), (0,)) == [5, 0]


def test_a_variable_that_starts_as_an_argument_leaves_the_argument_alone(on_model):
    def accumulate(a):
        r = a
        for _ in range(4):
            r = r + a
        return r, a

    assert on_model(accumulate, (1,)) == [(5, 1)]


def test_a_swap_reads_before_it_writes(on_model):
    def fibonacci(n):
        x, y = 0, 1
        for _ in range(n):
            x, y = y, x + y
        return x

    assert on_model(fibonacci, (10,)) == [55]


def test_a_loop_counts_down(on_model):
    def total(b):
        s = 0
        for i in range(b, 0, -1):
            s += i
        return s

    assert on_model(total, (4,)) == [10]


def test_a_branch_with_no_else(on_model):
    def sign(a):
        r = 0
        if a < 0:
            r = 1
        return r

    assert on_model(sign, (-7,), (7,)) == [1, 0]


def test_run_time_steps_of_either_sign(agrees):
    def walk(start, stop, step):
        count = last = 0
        for i in range(start, stop, step):
            count += 1
            last = i
        return count, last

    top = 2**31 - 1
    agrees(
        walk, (0, 10, 3), (10, 0, -3), (0, 10, -1), (5, 5, 1), (0, top, 2**30), (top, -top, -top)
    )


def test_the_length_and_the_reverse_of_a_range(agrees):
    def backwards(start, stop, step):
        digits = 0
        for i in reversed(range(start, stop, step)):
            digits = digits * 10 + i
        for i in reversed(range(stop)):
            digits = digits * 2 + i
        return digits, len(range(start, stop, step))

    agrees(backwards, (1, 8, 3), (1, 7, 3), (9, 2, -2), (5, 2, 1), (0, 0, -1))


def test_a_zero_step_stops_the_kernel(on_model):
    def walk(step):
        for _ in range(0, 5, step):
            pass
        return 0

    with pytest.raises(asc.KernelError, match="must not be zero"):
        on_model(walk, (0,))


def test_bounds_are_read_once_and_the_index_may_be_assigned(agrees):
    def meddle(n):
        turns = 0
        for i in range(n):
            n -= 1
            i *= 2
            turns += i
        return turns, n

    agrees(meddle, (5,))


def test_break_continue_and_else(agrees):
    def search(n, wanted):
        steps = 0
        for i in range(n):
            if i % 2:
                continue
            if i == wanted:
                found = i
                break
            steps += 1
        else:
            found = -1
        while steps < 3:
            steps += 1
            if steps == wanted:
                break
        else:
            steps += 100
        return found, steps

    agrees(search, (10, 4), (10, 5), (0, 2), (9, 8))


def test_break_in_an_inner_else_leaves_the_outer_loop(agrees):
    def first_prime(low):
        result = 0
        for n in range(low, 100):
            for d in range(2, n):
                if n % d == 0:
                    break
            else:
                result = n
                break
        return result

    agrees(first_prime, (24,), (98,), (2,))


def test_return_from_any_depth(agrees):
    def find(n):
        for i in range(n):
            j = 0
            while True:
                if i * j == 6:
                    return i, j
                if j > i:
                    break
                j += 1
        if n < 0:
            return -1, 0.5
        return 0, 0

    agrees(find, (5,), (2,), (-1,))


def test_the_index_outlives_its_loop(agrees):
    def last(n):
        for i in range(n):
            twice = 2 * i
        for k in range(3):  # noqa: B007
            pass
        j = -1
        for j in range(n - 2):  # noqa: B007
            pass
        return i, twice, j, k

    agrees(last, (1,), (4,))


def test_the_index_of_a_loop_that_never_ran_stops_the_kernel(on_model):
    def last(n):
        for i in range(n):  # noqa: B007
            pass
        return i

    with pytest.raises(asc.KernelError, match="'i' has no value"):
        on_model(last, (0,))


def test_a_variable_set_in_every_branch(agrees):
    def classify(a):
        if a < 0:
            kind, scale = 0, 1
        elif a == 0:
            return 9, 9
        elif a < 10:
            kind = scale = a
        else:
            kind, scale = 3, 0.5
        return kind, scale

    agrees(classify, (-1,), (0,), (5,), (20,))


def test_an_int_that_later_takes_a_float_widens(agrees):
    def halve(n):
        x = total = 7
        for _ in range(n):
            total += x
            x = x / 2
        return x, total

    agrees(halve, (0,), (3,))


def test_an_int_is_still_an_int_until_its_variable_takes_the_float(agrees):
    def reuse(a):
        x = 0
        if a > 0:
            x = a + 1
            for _ in range(x):
                a += x & 1
            x = 0.5
        return x, a

    agrees(reuse, (2,), (0,))


def test_an_older_value_survives_a_store(agrees):
    def lag(n):
        x, total = 1, 0
        for _ in range(n):
            old = x
            pair = (x, x + 1)
            x *= 3
            total += old + pair[0] * pair[1] + x
        return total

    agrees(lag, (4,))


def test_a_tuple_is_carried_round_a_loop(agrees):
    def rotate(n):
        state = (1, (2, 3))
        for _ in range(n):
            a, (b, c) = state
            state = (b, (c, a + 0.5))
        return state[0], *state[1]

    agrees(rotate, (0,), (4,))


def test_an_unrolled_loop_can_end_at_run_time(agrees):
    def scan(limit):
        total = 0
        for index, weight in enumerate((5, 3, 8, 1)):
            if weight == 3:
                continue
            if weight > limit + 3:
                break
            if index == limit:
                continue
            total += weight * index + 1
        else:
            total += 100
        return total, index

    agrees(scan, (0,), (2,), (5,), (3,))


def test_compile_time_loops_and_comprehensions(agrees):
    def build(a):
        squares = [a * k for k in range(4) if k != 2]
        table = {name: value + 1 for name, value in zip("xyz", squares, strict=True)}
        first, *rest = squares
        collected = []
        for k in asc.static_range(3):
            collected.append(rest[k % 2] + k)
        collected += [len(table)]
        return first, table["z"], sum(collected), sum(x * y for x in (1, 2) for y in (a, 3))

    agrees(build, (5,))


def test_a_run_time_index_into_a_tuple(agrees):
    agrees(lambda i, a: (10, a, 2.5, -a, 7)[i], *[(i, 3) for i in range(-5, 5)])


def test_walrus_in_a_loop_test(agrees):
    def digits(n):
        total = 0
        while (digit := n % 10) != 0:
            total += digit
            n //= 10
        return total, digit

    agrees(digits, (1203,), (0,), (987,))


def test_an_array_changes_at_run_time(on_model):
    def histogram(n):
        counts = asc.array(asc.int32, 3)
        for i in range(n):
            counts[i * i % 3] += 1
        counts[-1] = 9
        return tuple(counts)

    assert on_model(histogram, (7,)) == [(3, 4, 9)]


def test_a_long_chain_of_conditions(load_module, agrees):
    cases = "".join(f"    elif a == {k}:\n        r = {k * k}\n" for k in range(1, 150))
    ending = "    else:\n        r = 0.5\n    return r"
    module = load_module(f"def pick(a):\n    if a == 0:\n        r = -1\n{cases}{ending}")
    agrees(module.pick, (0,), (77,), (149,), (500,))


def test_a_run_time_range_can_be_summed_and_enumerated(agrees):
    def program(a, b):
        total = 0
        for turn, start in enumerate(range(a, b, 2), 1):
            total += turn * start
        for turn, start in enumerate(range(b, a, -3)):
            total += 100 * turn * start
        return total, sum(range(b, 0, -1)), sum(range(a, b, 3), 0.5), sum(range(-b, b + 1))

    agrees(program, (0, 4), (-7, 9), (5, 2), (0, 0))


def test_a_numpy_table_is_read_at_a_run_time_index(agrees):
    table = np.arange(6).reshape(2, 3) ** 2

    def program(a, b):
        return table[a][b], table[1][a]

    agrees(program, (0, 2), (1, -1))


def test_a_name_that_only_a_target_reads_outlives_its_branch(on_model):
    def mark(a):
        items = asc.array(asc.int32, 3)
        first = second = 0
        if a > 0:
            first, second = 1, 2
        items[first]: int = 5
        for items[second] in range(7):
            pass
        return items[0], items[1], items[2]

    assert on_model(mark, (1,), (0,)) == [(0, 5, 6), (6, 0, 0)]
