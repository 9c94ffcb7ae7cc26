"""A mistake with tiles is a compile error, which shows both sides and the author's line."""

import numpy as np
import pytest

import asc

KERNEL = """
import asc.tile as tl

@asc.jit
def kernel(x, n):
    X = tl.tensor(x, (n, n))
    a, b = tl.load(X, (0, 0), (8, 16)), tl.load(X, (0, 0), (4, 32))
    {}
"""
MISTAKES = {
    "a + b": ("(8, 16) and (4, 32) do not broadcast",),
    "a + a.to(asc.float16)": ("a tile of float32", "a tile of float16", ".to("),
    "a.to(asc.int32) * 0.5": ("int32", "0.5"),
    "a @ b": ("(8, 16)", "(4, 32)", "no product"),
    "tl.matmul(a, a.T, b)": ("(4, 32)", "tl.zeros((8, 8), asc.float32)"),
    "tl.store(X, (0, 0), a.to(asc.int32))": ("holds float32", "int32"),
    "tl.store(x, (0, 0), a)": ("tl.tensor(address, shape)",),
    "tl.load(X, (0, 0), (n, 8))": ("asc.ConstExpr",),
    "tl.load(X, 0, (8, 8))": ("2 axes, with 1 offsets",),
    "tl.load(X, (0, -1), (8, 8))": ("negative",),
    "tl.zeros((2, 2, 2))": ("up to two axes",),
    "tl.sum(a, axis=2)": ("has no axis 2",),
    "tl.exp(a.to(asc.int32))": ("exp takes floats",),
    "tl.where(a, a, a)": ("Compare it first",),
    "tl.full(8, 300, asc.int8)": ("-128 to 127, and not 300",),
    "tl.store(X, (0, 0), a); asc.LocalMemAllocator()": ("asc.LocalTensorAuto",),
    "a // 2": ("tl.floor(x / y)",),
    "max(a, 0)": ("tl.maximum",),
    "tl.store(tl.tensor(x.reinterpret_cast(asc.bool_), (n, n)), (0, 0), a)": (".to(asc.bool_)",),
    "a[0] = 1": ("immutable",),
    "a[2:]": ("Load the part",),
    "a = a if a > 0 else b": ("tl.where",),
    "for i in range(n): a = b; tl.store(X, (0, 0), a)\n    tl.store(X, (0, 0), a)": (
        "(8, 16)",
        "(4, 32)",
    ),
    "tl.store(X, (0, 0), a @ a.T); asc.TPipe(); asc.LocalTensorAuto(asc.float32, 8)": (
        "two cores",
    ),
}


def refusal(load_module, line, **options):
    with pytest.raises(asc.CompileError) as caught:
        load_module(KERNEL.format(line)).kernel.emit(np.zeros(1, np.float32), 1, **options)
    return caught.value


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_named(load_module, line):
    error = refusal(load_module, line)
    assert [each for each in MISTAKES[line] if each not in error.message] == [], error
    assert error.places[-1].text.strip() in map(str.strip, line.split("\n"))


def test_tiles_that_do_not_fit_are_listed(load_module):
    error = refusal(
        load_module,
        "first = tl.load(X, (0, 0), (128, 128)); second = tl.load(X, (1, 0), (128, 128))\n"
        "    third = tl.load(X, (2, 0), (128, 128))\n"
        "    tl.store(X, (0, 0), first * second + third)",
    )
    assert "ends 8,448 bytes past the 188,160 of UB" in error.message
    assert "first (65,536), second (65,536)" in error.message
    assert "third = tl.load" in error.places[-1].text


def test_a_product_that_does_not_fit_names_its_memory(load_module):
    line = "a = tl.load(X, (0, 0), (256, 16)); tl.store(X, (1, 0), a @ a.T)"
    assert "of L0C" in refusal(load_module, line).message


def test_a_vector_function_has_no_tiles(load_module):
    lines = """asc.vf_call(inner, 1)

@asc.jit(vf="simt")
def inner():
    tl.zeros(8)"""
    assert "not from a SIMT vector function" in refusal(load_module, lines, soc="950").message


@pytest.mark.parametrize(
    ("soc", "cause"), [("Ascend310P3", "310P lacks"), ("Ascend950PR_9599", "tl.matmul")]
)
def test_a_chip_that_cannot_is_named(load_module, soc, cause):
    assert cause in refusal(load_module, "a @ a.T", soc=soc).message
