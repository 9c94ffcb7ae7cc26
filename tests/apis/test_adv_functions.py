"""The elementary and special functions of `asc.adv`, against their values in float64."""

import math

import numpy as np
import pytest
from adv_rig import elementwise
from vector_rig import NUMPY, SLOT, Image, Rig, assert_same, width


def by_element(function, pole):
    def guarded(x):
        try:
            return function(x)
        except (ValueError, ZeroDivisionError):
            return pole

    return np.vectorize(guarded, otypes=[float])


def digamma(x):
    """The slope of lgamma, from four points that lie well within the distance to a pole."""
    if not math.isfinite(x):
        return x if x > 0 else math.nan
    if x < 0:
        return digamma(1 - x) - math.pi / math.tan(math.pi * math.remainder(x, 1))
    if x < 1:
        return digamma(x + 1) - 1 / x if x else -math.copysign(math.inf, x)
    step, f = x / 1024, math.lgamma
    return (8 * (f(x + step) - f(x - step)) - (f(x + 2 * step) - f(x - 2 * step))) / (12 * step)


FUNCTIONS = {
    "exp": np.exp, "log": np.log, "log2": np.log2, "log10": np.log10,
    "sin": np.sin, "cos": np.cos, "tan": np.tan,
    "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan,
    "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh,
    "erf": by_element(math.erf, None), "erfc": by_element(math.erfc, None),
    "lgamma": by_element(math.lgamma, math.inf), "digamma": by_element(digamma, math.nan),
}  # fmt: skip
ULPS = {"float16": 1, "float32": 4}


def body(name, dtype):
    options = {"taylor_expand_level": 10} if name == "exp" else {}
    return elementwise(name, (dtype, dtype), **options)


@pytest.fixture(scope="module")
def rig():
    return Rig({(name, dtype): body(name, dtype) for name in FUNCTIONS for dtype in ULPS})


@pytest.mark.parametrize("dtype", ULPS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_within_its_tolerance(rig, rng, name, dtype):
    size = SLOT // width(dtype)
    for count, scale in [(size, None), (size - 7, 0.5), (size, 40), (5, None), (0, None)]:
        image = Image(rng, dtype, dtype)
        if scale:
            image[1][:] = rng.normal(0, scale, size)
        wanted = image.copy()
        wanted[0][:count] = FUNCTIONS[name](image[1][:count].astype(float)).astype(NUMPY[dtype])
        assert_same(rig.run((name, dtype), image, [count]), wanted, name, ulps=ULPS[dtype])


def test_the_binary_logarithm_of_a_power_of_two_is_whole(rig, rng):
    image, exponents = Image(rng, "float32", "float32"), np.arange(-126, 128)
    image[1][: exponents.size] = 2.0**exponents
    result = rig.run(("log2", "float32"), image, [exponents.size])
    np.testing.assert_array_equal(result[0][: exponents.size], exponents)
