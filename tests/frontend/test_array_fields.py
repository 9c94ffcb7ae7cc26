"""Structs that hold arrays."""

import numpy as np
import pytest

import asc


class Shares(asc.Struct):
    flag = asc.Field(asc.int8)
    rows = asc.ArrayField(asc.int32, 4, default=[7])


class Plan(asc.Struct):
    shares = asc.StructField(Shares)
    last = asc.Field(asc.int32, default=9)


@asc.jit(check="error")
def read_and_change(out, plan, other, index):
    result = asc.GlobalTensor()
    result.set_global_buffer(out)
    rows = plan.shares.rows
    before = rows[index]
    rows[index] = 50
    for i, value in enumerate((before, plan.shares.rows[index], sum(rows), rows[-1], plan.last)):
        result.set_value(i, value)
    for i in range(3):
        first = plan.shares.rows
        plan = other
        result.set_value(5 + i, first[0])


@asc.jit
def make_one():
    Shares()


@asc.jit
def replace_one(shares):
    shares.rows = [1]


@asc.jit
def change_a_chosen_one(first, second, n):
    chosen = first if n else second
    chosen.rows[0] = 1


def test_the_host_packs_an_array_as_c_does():
    shares, copy = Shares(flag=1, rows=np.arange(1, 4)), Shares()
    assert shares.pack() == np.array([1, 1, 2, 3, 0], np.int32).tobytes()
    assert copy.rows == (7, 0, 0, 0)
    copy.unpack(shares.pack())
    assert copy == shares


@pytest.mark.parametrize(
    ("rows", "message"),
    [(3, "Give a list"), (range(5), "room for 4 elements, not 5"), ([1, 0.5], r"rows\[1\]")],
)
def test_the_host_refuses_what_does_not_fit(rows, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Shares(rows=rows)


def test_a_kernel_reads_and_changes_its_own_copy():
    out, plan = np.zeros(8, np.int32), Plan(shares=Shares(rows=[1, 2, 3, 4]))
    read_and_change[1](out, plan, Plan(), 2)
    assert out.tolist() == [3, 50, 57, 4, 9, 1, 7, 7]
    assert plan.shares.rows == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("kernel", "arguments", "message"),
    [
        (make_one, (), "as an argument"),
        (replace_one, (Shares(),), "Assign to its elements"),
        (change_a_chosen_one, (Shares(), Shares(), 1), "chosen at run time"),
    ],
)
def test_what_a_kernel_cannot_do_with_an_array_is_refused(kernel, arguments, message):
    with pytest.raises(asc.CompileError, match=message):
        kernel.emit(*arguments)
