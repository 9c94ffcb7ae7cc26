"""An `asc.Struct` is packed on the host as C would, and a kernel has its own copy."""

import numpy as np
import pytest
from kernel_parts import view

import asc


class Shape(asc.Struct):
    rows = asc.Field(asc.int8, default=1)
    columns = asc.Field(asc.int64, name="cols")

    @property
    def size(self):
        return self.rows * self.columns


class Tiling(asc.Struct):
    enabled = asc.Field(asc.bool_)
    shape = asc.StructField(Shape)
    scale = asc.Field(asc.float16, default=0.5)
    new = asc.Field(asc.bfloat16, default=2.0)


class Packed(asc.Struct, pack=1):
    tag = asc.Field(asc.uint8)
    value = asc.Field(asc.int32)


def test_a_struct_has_the_layout_of_c():
    assert (Shape.struct_size, Tiling.struct_size, Packed.struct_size) == (16, 32, 5)
    assert Packed(tag=1, value=-2).pack() == b"\x01\xfe\xff\xff\xff"


def test_a_subclass_keeps_the_layout_of_a_packed_struct():
    class Longer(Packed):
        more = asc.Field(asc.int16)

    assert Longer(tag=1, value=2, more=3).pack() == Packed(tag=1, value=2).pack() + b"\3\0"


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"rows": 128}, OverflowError, "Shape.rows is of type int8.*asc.int64"),
        ({"rows": 1.5}, TypeError, "cannot hold 1.5"),
        ({"row": 1}, AttributeError, "no field 'row'. Its fields are: rows, columns"),
    ],
)
def test_a_struct_refuses_what_it_cannot_hold(fields, error, message):
    with pytest.raises(error, match=message):
        Shape(**fields)


def test_nested_struct_arguments():
    @asc.jit
    def grow(shape):
        shape.rows += 1

    @asc.jit(check="error", debug=True)
    def kernel(x, packed, tiling, last):
        out = view(x)
        before = tiling.create_local()
        grow(tiling.shape)
        grow(tiling.shape)
        if tiling.enabled and isinstance(tiling, Tiling):
            out.set_value(0, tiling.shape.size)
        out.set_value(1, int(before.shape.size * tiling.scale * tiling.new))
        out.set_value(2, packed.tag + packed.value + last)
        made = Tiling(shape=Shape(columns=last))
        out.set_value(3, made.shape.size)

    tiling = Tiling(enabled=True, shape=Shape(rows=3, columns=10))
    kernel[1](x := np.zeros(4, np.int32), Packed(tag=200, value=-1), tiling, 7)
    assert x.tolist() == [50, 30, 206, 7]
    assert tiling.shape.rows == 3


class Shares(asc.Struct):
    flag = asc.Field(asc.int8)
    rows = asc.ArrayField(asc.int32, 4, default=[7])


class Plan(asc.Struct):
    shares = asc.StructField(Shares)
    last = asc.Field(asc.int32, default=9)


@asc.jit(check="error")
def read_and_change(out, plan, other, index):
    result = view(out)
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
def test_an_array_refuses_what_it_cannot_hold(rows, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Shares(rows=rows)


def test_a_kernel_reads_and_changes_its_own_copy_of_an_array():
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
