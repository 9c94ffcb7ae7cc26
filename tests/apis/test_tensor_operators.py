"""The operators of tensors: Python's `dst[:] = a + b`, and C++'s `dst = a + b`."""

import operator

import numpy as np
import pytest
from cpp_rig import handwritten
from fault_messages import refused
from findings import fault
from kernel_parts import drain, local, view

import asc

NAMES = ["add", "sub", "mul", "truediv", "and_", "or_", "lt", "gt", "eq", "le", "ge", "ne"]


@asc.jit(check="error")
def operators(data, which):
    whole = local(asc.int16, 0, 384)
    i, j, k = (local(asc.int16, start, 128) for start in (0, 256, 512))
    x, y, z = (each.reinterpret_cast(asc.float16) for each in (i, j, k))
    bits = k.reinterpret_cast(asc.uint8)
    asc.data_copy(whole, view(data), 384)
    drain()
    if which == 0:
        z[:] = x + y
    elif which == 1:
        z[:] = x - y
    elif which == 2:
        z[:] = x * y
    elif which == 3:
        z[:] = x / y
    elif which == 4:
        k[:] = i & j
    elif which == 5:
        k[:] = i | j
    elif which == 6:
        bits[:] = x < y
    elif which == 7:
        bits[:] = x > y
    elif which == 8:
        bits[:] = x == y
    elif which == 9:
        bits[:] = x <= y
    elif which == 10:
        bits[:] = x >= y
    elif which == 11:
        bits[:] = x != y
    else:
        other_name = z
        other_name *= x
        z[64:] -= y
        z[112:] = x + y
    drain()
    asc.data_copy(view(data), whole, 384)


@pytest.fixture(scope="module")
def in_cpp():
    return handwritten("""
        GlobalTensor<int16_t> global;
        global.SetGlobalBuffer((__gm__ int16_t*)data);
        LocalTensor<int16_t> all(TPosition::VECCALC, 0, 384);
        LocalTensor<int16_t> i(TPosition::VECCALC, 0, 128), j(TPosition::VECCALC, 256, 128);
        LocalTensor<int16_t> k(TPosition::VECCALC, 512, 128), few(TPosition::VECCALC, 0, 16);
        auto x = i.ReinterpretCast<half>(), y = j.ReinterpretCast<half>();
        auto z = k.ReinterpretCast<half>();
        auto bits = k.ReinterpretCast<uint8_t>();
        DataCopy(all, global, 384);
        PipeBarrier<PIPE_ALL>();
        if (which == 0) z = x + y;
        if (which == 1) z = x - y;
        if (which == 2) z = x * y;
        if (which == 3) z = x / y;
        if (which == 4) k = i & j;
        if (which == 5) k = i | j;
        if (which == 6) bits = x < y;
        if (which == 7) bits = x > y;
        if (which == 8) bits = x == y;
        if (which == 9) bits = x <= y;
        if (which == 10) bits = x >= y;
        if (which == 11) bits = x != y;
        if (which == 12) k = few + j;
        PipeBarrier<PIPE_ALL>();
        DataCopy(global, all, 384);
    """)


@pytest.fixture
def data(rng):
    return (rng.integers(1, 9, (3, 128)) / 4).astype(np.float16)


@pytest.mark.parametrize("name", NAMES)
def test_an_operator_fills_the_tensor_that_it_is_assigned_to(in_cpp, data, name):
    a, b, _ = data.view(np.int16) if name in ("and_", "or_") else data
    result = getattr(operator, name)(a, b)
    if result.dtype == bool:
        result = np.packbits(result, bitorder="little")
    wanted = data.copy()
    wanted[2].view(result.dtype)[: result.size] = result
    for launch in operators[1], in_cpp:
        launch(got := data.view(np.int16).copy(), NAMES.index(name))
        np.testing.assert_array_equal(got, wanted.view(np.int16))


def test_a_fault_names_the_line_of_the_operator(in_cpp, data):
    with fault("out-of-bounds", r"k = few \+ j"):
        in_cpp(data, len(NAMES))


def test_an_augmented_assignment_changes_the_tensor_in_place(data):
    x, y, z = data.copy()
    z *= x
    z[64:] -= y[:64]
    z[112:] = x[:16] + y[:16]
    operators[1](data.view(np.int16), len(NAMES))
    assert (data[2] == z).all()


def rebinds(z, x):
    z = x + x  # noqa: F841


def nests(z, x):
    z[:] = x + x * x


def takes_a_number(z, x):
    z[:] = x * 2.0


def fills_an_element(z, x):
    z[0] = x + x


def copies(z, x):
    z[:] = x


@pytest.mark.parametrize("body", [rebinds, nests, takes_a_number, fills_an_element, copies])
def test_any_other_spelling_is_refused_with_the_right_one(body):
    @asc.jit
    def kernel():
        body(local(asc.float32, 0, 8), local(asc.float32, 32, 8))

    with refused(r"dst\[:\]"):
        kernel.emit()
