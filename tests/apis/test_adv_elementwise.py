"""The roundings, arithmetic, logic and activations of `asc.adv`, against NumPy."""

import functools
from typing import NamedTuple

import numpy as np
import pytest
from adv_rig import FLOATS, SCRATCH, elementwise
from vector_rig import NUMPY, SLOT, Image, Rig, assert_same, is_float, slot_of, width, word

import asc


class Case(NamedTuple):
    name: str
    dtypes: tuple
    reference: object
    scalars: tuple = ()
    ulps: int = 0
    scratch: bool = True


def over(dtypes, name, sources, reference, *scalars, **options):
    return [Case(name, (d,) * (sources + 1), reference, scalars, **options) for d in dtypes]


def truth(name, sources, reference, *scalars, dtypes=("int8", "float16", "float32", "int64")):
    return [Case(name, ("bool", *[d] * sources), reference, scalars, 0, False) for d in dtypes]


def unsigned_zero(x):
    return x + 0.0


def whole(rounding):
    """As with `asc.cast`, a zero has no sign."""
    return lambda x: unsigned_zero(rounding(x))


CASES = {
    "a2": [
        *over(FLOATS, "ceil", 1, whole(np.ceil)),
        *over(FLOATS, "floor", 1, whole(np.floor)),
        *over(FLOATS, "round", 1, whole(np.rint)),
        *over(FLOATS, "trunc", 1, whole(np.trunc)),
        *over(FLOATS, "frac", 1, lambda x: x - whole(np.trunc)(x)),
        *over(FLOATS, "sign", 1, lambda x: unsigned_zero(np.sign(x))),
        *over(FLOATS, "clamp_max", 1, np.minimum, 1.5),
        *over(FLOATS, "clamp_min", 1, np.maximum, 1.5),
        *over(FLOATS, "fmod", 2, np.fmod),
        *over(FLOATS, "power", 2, np.power, ulps=1),
        *over(FLOATS, "power", 1, np.power, 3, ulps=1),
        *over(["int32"], "power", 1, np.power, 5),
        *over(["int16", "uint16"], "xor", 2, np.bitwise_xor),
        *over(FLOATS, "sigmoid", 1, lambda x: np.exp(-np.logaddexp(0, -x)), ulps=4),
        *over([*FLOATS, "bfloat16"], "reglu", 2, lambda x, y: x * unsigned_zero(np.maximum(y, 0))),
    ],
    "950": [
        *over(FLOATS, "rint", 1, whole(np.rint)),
        *over(["int64"], "sign", 1, np.sign),
        *over(["int8", "uint32"], "power", 1, np.power, 3),
        *over(["bfloat16", "float32"], "hypot", 2, np.hypot, ulps=1),
        *over(FLOATS, "fma", 3, lambda x, y, z: x * y + z, ulps=1),
        *over(["int8", "float32", "int64"], "clamp", 1, np.clip, -3, 7, scratch=False),
        *over(["int16"], "clamp", 3, np.clip, scratch=False),
        *over(["int8", "uint64"], "bitwise_and", 2, np.bitwise_and, scratch=False),
        *over(["int8", "uint64"], "bitwise_or", 2, np.bitwise_or, scratch=False),
        *over(["int8", "uint64"], "bitwise_xor", 2, np.bitwise_xor, scratch=False),
        *over(["int8", "uint64"], "bitwise_not", 1, np.invert, scratch=False),
        *truth("logical_and", 2, np.logical_and),
        *truth("logical_or", 2, np.logical_or),
        *truth("logical_xor", 2, np.logical_xor),
        *truth("logical_not", 1, np.logical_not),
        *truth("logical_ands", 1, np.logical_and, 2),
        *truth("logical_ors", 1, np.logical_or, 0),
        *truth("logical_ands", 2, lambda x, y: np.logical_and(x, y[:1])),
        *truth("is_nan", 1, np.isnan, dtypes=FLOATS),
        *truth("is_inf", 1, np.isinf, dtypes=FLOATS),
        *truth("is_finite", 1, np.isfinite, dtypes=FLOATS),
        *over(FLOATS, "is_nan", 1, np.isnan),
    ],
}


def exact(values, dtype):
    return values.astype(float) if is_float(dtype) else values


@functools.cache
def rig_of(chip):
    calls = (elementwise(c.name, c.dtypes, *c.scalars, scratch=c.scratch) for c in CASES[chip])
    return Rig(dict(enumerate(calls)), chip)


@pytest.mark.parametrize(
    ("chip", "index"),
    [
        pytest.param(chip, index, id=f"{case.name}-{len(case.dtypes)}-{'-'.join(case.dtypes[:2])}")
        for chip, cases in CASES.items()
        for index, case in enumerate(cases)
    ],
)
def test_each_element_has_its_formula(rng, chip, index):
    case = CASES[chip][index]
    dtypes = [each.replace("bool", "uint8") for each in case.dtypes]
    size = SLOT // max(map(width, dtypes))
    for count in (size, size - 41, 3):
        image = Image(rng, *dtypes)
        sources = [exact(image[i][:count], dtypes[i]) for i in range(1, len(dtypes))]
        wanted = image.copy()
        wanted[0][:count] = case.reference(*sources, *case.scalars).astype(NUMPY[dtypes[0]])
        assert_same(rig_of(chip).run(index, image, [count]), wanted, case.name, ulps=case.ulps)


def swish(x, beta):
    return x / (1 + np.exp(-beta * x))


def gelu(x):
    return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))


def faster_gelu_v2(x):
    return x * (
        np.sign(x) * (-0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769) ** 2 + 0.5) + 0.5
    )


FORMULAS = {  # Of the destination as it was, and the two sources.
    "silu": lambda _, x, y: swish(x, 1),
    "swish": lambda _, x, y: swish(x, 1.5),
    "gelu": lambda _, x, y: gelu(x),
    "faster_gelu": lambda _, x, y: swish(x, 1.702),
    "faster_gelu_v2": lambda _, x, y: faster_gelu_v2(x),
    "geglu": lambda _, x, y: x * gelu(y),
    "swiglu": lambda _, x, y: x * swish(y, 1.5),
    "axpy": lambda old, x, y: old + 1.5 * x,
    "one_base": lambda _, x, y: 1.5**x,
}


def formula(name, dtype):
    dst, src = slot_of(0, dtype), slot_of(1, dtype)

    @asc.jit
    def call(words):
        if name == "swish":
            asc.adv.swish(dst(), src(), word(words, 0), 1.5)
        else:
            asc.adv.power(dst(), 1.5, src(), word(words, 0), SCRATCH())

    if name in ("swish", "one_base"):
        return call
    dtypes = [dtype] * (3 if name.endswith("glu") else 2)
    return elementwise(name, dtypes, *[1.5][: name in ("swiglu", "axpy")], scratch=name != "silu")


@pytest.fixture(scope="module")
def formulas():
    return Rig({(name, dtype): formula(name, dtype) for name in FORMULAS for dtype in FLOATS})


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_of_several_steps_is_within_its_tolerance(formulas, rng, name, dtype):
    image, count = Image(rng, dtype, dtype, dtype), 2000
    for slot in range(3):
        image[slot][:count] = rng.normal(0, 3, count)
    result = formulas.run((name, dtype), image, [count])
    wanted = FORMULAS[name](*(image[slot][:count].astype(float) for slot in range(3)))
    np.testing.assert_allclose(
        result[0][:count], wanted, 1e-3 if dtype == "float16" else 2e-6, 2e-6
    )
    image[0][:count] = result[0][:count]
    assert_same(result, image, name)


@pytest.fixture(scope="module")
def rig_950():
    a, b, c = (slot_of(slot, "float32") for slot in range(3))
    condition = slot_of(3, "bool")

    def where(kind):
        @asc.jit
        def call(words):
            first = b() if kind in ("tensors", "right") else 2.5
            second = c() if kind in ("tensors", "left") else -1.0
            asc.adv.where(a(), first, second, condition(), word(words, 0))

        return call

    bodies = {kind: where(kind) for kind in ("tensors", "left", "right", "numbers")}
    return Rig(bodies | {"sin_cos": elementwise("sin_cos", ["float32"] * 3)}, "950")


@pytest.mark.parametrize("kind", ["tensors", "left", "right", "numbers"])
def test_where_takes_a_tensor_or_a_number_on_each_side(rig_950, rng, kind):
    image, count = Image(rng, "float32", "float32", "float32"), 992
    image[3][:] %= 2
    wanted = image.copy()
    first = image[1][:count] if kind in ("tensors", "right") else 2.5
    second = image[2][:count] if kind in ("tensors", "left") else -1.0
    wanted[0][:count] = np.where(image[3][:count], first, second)
    assert_same(rig_950.run(kind, image, [count]), wanted, kind)


def test_sin_cos_gives_both(rig_950, rng):
    image, count = Image(rng, "float32", "float32", "float32"), 992
    wanted, angles = image.copy(), image[2][:count].astype(float)
    wanted[0][:count], wanted[1][:count] = np.sin(angles), np.cos(angles)
    assert_same(rig_950.run("sin_cos", image, [count]), wanted, "sin_cos", ulps=4)
