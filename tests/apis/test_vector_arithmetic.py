"""The element-wise APIs against NumPy, in every form, with random masks and strides."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pytest
from kernel_parts import drain, local, view
from vector_calls import (
    binary_strides,
    by_count,
    in_every_form,
    tensors,
    unary_strides,
    with_scalar,
)
from vector_reference import convert, leaky_relu, maximum, minimum, relu
from vector_rig import (
    NUMPY,
    SOCS,
    Form,
    Image,
    Rig,
    assert_same,
    is_float,
    shapes,
    slot_of,
    width,
    word,
)

import asc

FLOATS = "float16 float32"
NUMBERS = "int16 int32 float16 float32"
INTEGERS = "int8 uint8 int16 uint16 int32 uint32 int64 uint64"


class Case(NamedTuple):
    operands: str
    """The reference's arguments: the old `d`st, tensors `a` and `b`, a `s`calar."""
    reference: Callable
    a2: str = ""
    """The dtypes on A2. `float32:float16` gives that of the result, then that of the sources."""
    counted_on_950: str = ""
    ulps: int = 0


def precisely(function):
    return lambda x: function(x.astype(np.float64))


def truncated_quotient(a, b):
    if a.dtype.kind not in "iu":
        return a / b
    pairs = zip(a.tolist(), np.broadcast_to(b, a.shape).tolist(), strict=True)
    exact = [
        -1 if y == 0 else abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1) for x, y in pairs
    ]
    return np.array([each % 2**64 for each in exact], np.uint64).astype(a.dtype)


def shift_left(x, bits):
    shifted = x << bits.astype(x.dtype)
    info = np.iinfo(x.dtype)
    return shifted & info.max | x & info.min


def shift_right(x, bits):
    return x >> bits.astype(x.dtype)


def relu_cast(combine):
    def reference(a, b):
        if a.dtype == np.int16:
            a, b = a.astype(np.int32), b.astype(np.int32)
        result = combine(a, b)
        narrowed = "float16" if a.dtype == np.float32 else "int8"
        return convert(np.where(result > 0, result, np.zeros_like(result)), narrowed)

    return reference


def muls_cast(a, s):
    rounded = convert(a * s, "float16", "CAST_ROUND")
    return np.nan_to_num(rounded)


WIDENING = f"{FLOATS} float32:float16"
NARROWING = "int8:int16 int8:float16 float16:float32"
CASES = {
    "exp": Case("a", precisely(np.exp), FLOATS, ulps=1),
    "ln": Case("a", precisely(np.log), FLOATS, ulps=1),
    "sqrt": Case("a", np.sqrt, FLOATS),
    "rsqrt": Case("a", precisely(lambda x: 1 / np.sqrt(x)), FLOATS, ulps=2),
    "reciprocal": Case("a", np.reciprocal, FLOATS),
    "abs": Case("a", np.abs, FLOATS, "int8 int16 int32 int64"),
    "neg": Case("a", np.negative, "", f"int8 int64 {NUMBERS}"),
    "relu": Case("a", relu, f"int32 {FLOATS}", "int64"),
    "bitwise_not": Case("a", np.invert, "int16 uint16", INTEGERS),
    "add": Case("ab", np.add, NUMBERS, f"{INTEGERS} bfloat16"),
    "sub": Case("ab", np.subtract, NUMBERS, f"{INTEGERS} bfloat16"),
    "mul": Case("ab", np.multiply, NUMBERS, "uint16 uint32 int64 uint64 bfloat16"),
    "div": Case("ab", truncated_quotient, FLOATS, "int16 uint16 int32 uint32 int64 uint64"),
    "max": Case("ab", maximum, NUMBERS, f"{INTEGERS} bfloat16"),
    "min": Case("ab", minimum, NUMBERS, f"{INTEGERS} bfloat16"),
    "bitwise_and": Case("ab", np.bitwise_and, "int16 uint16", INTEGERS),
    "bitwise_or": Case("ab", np.bitwise_or, "int16 uint16", INTEGERS),
    "prelu": Case("ab", leaky_relu, "", FLOATS),
    "adds": Case("as", np.add, NUMBERS, "int8 uint8 int64 uint64 bfloat16"),
    "subs": Case("as", np.subtract, "", f"{NUMBERS} int64 bfloat16"),
    "muls": Case("as", np.multiply, NUMBERS, "int64 uint64 bfloat16"),
    "divs": Case("as", truncated_quotient, "", f"{FLOATS} int64 uint64"),
    "maxs": Case("as", maximum, NUMBERS, "int8 uint64 bfloat16"),
    "mins": Case("as", minimum, NUMBERS, "uint8 int64 bfloat16"),
    "leaky_relu": Case("as", leaky_relu, FLOATS),
    "ands": Case("as", np.bitwise_and, "", "int16 uint16 int64 uint64"),
    "ors": Case("as", np.bitwise_or, "", "int16 uint16 int64 uint64"),
    "shift_left": Case("as", shift_left, "int16 uint16 int32 uint32", "int8 uint8 int64 uint64"),
    "shift_right": Case("as", shift_right, "int16 uint16 int32 uint32", "int8 uint8 int64 uint64"),
    "axpy": Case("das", lambda d, a, s: a.astype(d.dtype) * s + d, WIDENING, "bfloat16 int64"),
    "mul_add_dst": Case("dab", lambda d, a, b: a.astype(d.dtype) * b + d, WIDENING, "uint64"),
    "fused_mul_add": Case("dab", lambda d, a, b: d * a + b, FLOATS, "bfloat16 int64"),
    "mul_add_relu": Case("dab", lambda d, a, b: relu(d * a + b), FLOATS, "int64"),
    "fused_mul_add_relu": Case("dab", lambda d, a, b: relu(d * a + b), "float32"),
    "add_relu": Case("ab", lambda a, b: relu(a + b), f"int16 {FLOATS}", "int64"),
    "sub_relu": Case("ab", lambda a, b: relu(a - b), f"int16 {FLOATS}", "int64"),
    "add_relu_cast": Case("ab", relu_cast(np.add), NARROWING),
    "sub_relu_cast": Case("ab", relu_cast(np.subtract), NARROWING),
    "mul_cast": Case(
        "dab", lambda d, a, b: convert(a * b, d.dtype.name), "int8:float16 uint8:float16",
        "int32:int64 float32:int64",
    ),
    "muls_cast": Case("as", muls_cast, "", "float16:float32"),
    "abs_sub": Case("ab", lambda a, b: np.abs(a - b), "", FLOATS),
    "exp_sub": Case(
        "ab", lambda a, b: precisely(np.exp)(a.astype(np.float32) - b), "",
        "float32 float32:float16", ulps=1,
    ),
}  # fmt: skip


def variants(chip):
    for name, case in CASES.items():
        for dtypes in (case.a2 if chip == "a2" else case.counted_on_950).split():
            result, _, source = dtypes.partition(":")
            yield name, result, source or result


@functools.cache
def rig_for(chip, source_dtype):
    bodies = {}
    for name, result, source in variants(chip):
        if source != source_dtype:
            continue
        letters, api = CASES[name].operands, getattr(asc, name)
        operands = tensors(result, *[source] * (1 + ("b" in letters)))
        if "s" in letters:
            operands = with_scalar(operands, source)
        strides = binary_strides if "b" in letters else unary_strides
        bodies[name, result] = (
            in_every_form(api, operands, strides) if chip == "a2" else by_count(api, operands)
        )
    return Rig(bodies, chip)


@pytest.mark.parametrize(
    ("chip", "name", "result", "source"),
    [(chip, *variant) for chip in ("a2", "950") for variant in variants(chip)],
)
def test_an_elementwise_api_matches_numpy(rng, chip, name, result, source):
    case = CASES[name]
    forms = tuple(Form) if chip == "a2" else [Form.COUNT]
    for shape in shapes(rng, max(result, source, key=width), forms):
        image = Image(rng, result, source, source, source)
        if name.startswith("shift"):
            image[3][0] = rng.integers(8 * width(source) + 1)
        elif is_float(source) and rng.random() < 0.7:
            image[3][0] = rng.normal()
        written = shape.elements(0, result)
        arguments = {
            "d": image[0][written],
            "a": image[1][shape.elements(1, source)],
            "b": image[2][shape.elements(2, source)],
            "s": image[3][:1],
        }
        wanted = image.copy()
        exact = case.reference(*(arguments[letter] for letter in case.operands))
        wanted[0][written] = exact.astype(NUMPY[result])
        actual = rig_for(chip, source).run((name, result), image, shape.words())
        assert_same(actual, wanted, shape, ulps=case.ulps)


def test_a_destination_with_no_repeat_stride_accumulates(rng):
    dst, src = slot_of(0, "float32"), slot_of(1, "float32")

    @asc.jit
    def body(words):
        asc.add(dst(), src(), dst(), 64, 20, asc.BinaryRepeatParams(1, 1, 1, 0, 8, 0))

    image = Image(rng, "float32", "float32")
    image[1][:] = rng.normal(size=2048)
    wanted = image.copy()
    wanted[0][:64] = functools.reduce(np.add, image[1][:1280].reshape(20, 64), image[0][:64])
    assert_same(Rig({"add": body}).run("add", image, []), wanted, "add")


@pytest.mark.parametrize("dtype", ["int16", "int32"])
def test_shift_right_can_round(rng, dtype):
    operands, lanes = tensors(dtype, dtype), 256 // width(dtype)

    @asc.jit
    def body(words):
        asc.shift_right(
            *operands(), word(words, 0), lanes, 1, asc.UnaryRepeatParams(), round_en=True
        )

    rig, image = Rig({dtype: body}), Image(rng, dtype, dtype)
    for bits in (0, 1, 5, 8 * width(dtype)):
        wanted = image.copy()
        wanted[0][:lanes] = np.floor(image[1][:lanes] / 2**bits + 0.5)
        assert_same(rig.run(dtype, image, [bits]), wanted, bits)
    with pytest.raises(asc.KernelError, match="takes 0 to"):
        rig.run(dtype, image, [33])


@pytest.fixture(scope="module")
def forms_of_the_950():
    dst, src = slot_of(0, "float32"), slot_of(1, "float32")

    @asc.jit
    def scalar_first():
        return dst(), 3.0, src()

    bodies = {
        "subs": in_every_form(asc.subs, scalar_first, unary_strides),
        "divs": in_every_form(asc.divs, scalar_first, unary_strides),
        "left": by_count(asc.shift_left, tensors("int16", "int16", "int16")),
        "right": by_count(asc.shift_right, tensors("int32", "int32", "int32")),
        "int32": by_count(asc.mull, tensors(*["int32"] * 4)),
        "uint32": by_count(asc.mull, tensors(*["uint32"] * 4)),
    }
    return Rig(bodies, "950")


@pytest.mark.parametrize(("key", "combine"), [("subs", np.subtract), ("divs", np.divide)])
def test_the_950_subtracts_from_a_scalar_and_divides_one(forms_of_the_950, rng, key, combine):
    for shape in shapes(rng, "float32", each=1):
        image = Image(rng, "float32", "float32")
        wanted = image.copy()
        wanted[0][shape.elements(0, "float32")] = combine(3, image[1][shape.elements(1, "float32")])
        assert_same(forms_of_the_950.run(key, image, shape.words()), wanted, key)


@pytest.mark.parametrize(
    ("key", "dtype", "shift"), [("left", "int16", shift_left), ("right", "int32", shift_right)]
)
def test_the_950_shifts_each_element_by_its_own_count(forms_of_the_950, rng, key, dtype, shift):
    image = Image(rng, dtype, dtype, dtype)
    image[2][:] = rng.integers(40, size=len(image[2]))
    wanted = image.copy()
    wanted[0][:999] = shift(image[1][:999], image[2][:999])
    assert_same(forms_of_the_950.run(key, image, [Form.COUNT, 999]), wanted, key)


@pytest.mark.parametrize("dtype", ["int32", "uint32"])
def test_the_950_gives_both_halves_of_a_product(forms_of_the_950, rng, dtype):
    image = Image(rng, *[dtype] * 4)
    products = image[2][:999].astype(dtype.replace("32", "64")) * image[3][:999]
    wanted = image.copy()
    wanted[0][:999], wanted[1][:999] = products.view(dtype).reshape(-1, 2).T
    assert_same(forms_of_the_950.run(dtype, image, [Form.COUNT, 999]), wanted, dtype)


def test_a_scalar_may_come_first_and_a_precision_last():
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x):
        data, a, b = view(x), local(asc.float32, 0, 64), local(asc.float32, 256, 64)
        asc.data_copy(a, data, 64)
        drain()
        asc.adds(b, 3.0, a, 64)
        asc.maxs(b, 20.0, b, 64, 1, asc.UnaryRepeatParams())
        asc.sqrt(b, b, 64, asc.SqrtConfig(asc.SqrtAlgo.PRECISION_0ULP_FTZ_FALSE))
        asc.div(b, a, b, 64, asc.DivConfig(asc.DivAlgo.PRECISION_0ULP_FTZ_FALSE))
        drain()
        asc.data_copy(data, b, 64)

    x = np.arange(64, dtype=np.float32)
    wanted = x / np.sqrt(np.maximum(x + 3, 20))
    kernel[1](x)
    np.testing.assert_array_equal(x, wanted)
    assert "DivAlgo::PRECISION_0ULP_FTZ_FALSE" in kernel.emit(x)
