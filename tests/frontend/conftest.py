"""Fixtures that run a scalar function on the model, beside CPython."""

import numpy as np
import pytest

import asc
from asc.runtime.jit import JITFunction

_MAX_RESULTS = 16


def _on_model(function, *cases, check="error"):
    """What `function` returns for each tuple of arguments, when it is a kernel's helper."""
    helper = function if isinstance(function, JITFunction) else asc.jit(function)

    @asc.jit(check=check, debug=True, opt_level=0)
    def kernel(kinds, ints, floats, a, b, c):
        result = helper(*[each for each in (a, b, c) if each is not None])
        outputs = [asc.GlobalTensor() for _ in range(3)]
        for output, address in zip(outputs, (kinds, ints, floats), strict=True):
            output.set_global_buffer(address)
        for index, value in enumerate(result if isinstance(result, tuple) else (result,)):
            is_float = isinstance(value, float)
            outputs[0].set_value(index, 2 if is_float else 1)
            outputs[2 if is_float else 1].set_value(index, value)

    results = []
    for case in cases:
        kinds, ints = np.zeros((2, _MAX_RESULTS), np.int64)
        floats = np.zeros(_MAX_RESULTS, np.float32)
        kernel[1](kinds, ints, floats, *case, *[None] * (3 - len(case)))
        values = [(ints, floats)[kind - 1][i].item() for i, kind in enumerate(kinds) if kind]
        results.append(values[0] if len(values) == 1 else tuple(values))
    return results


def _listed(result):
    return list(result) if isinstance(result, tuple) else [result]


@pytest.fixture(scope="session")
def on_model():
    return _on_model


@pytest.fixture(scope="session")
def agrees():
    """Asserts that the model gives what CPython gives, for each tuple of arguments."""

    def check(function, *cases):
        for case, actual in zip(cases, _on_model(function, *cases), strict=True):
            assert _listed(actual) == [
                pytest.approx(each, rel=1e-6, abs=0) if isinstance(each, float) else each
                for each in _listed(function(*case))
            ], case

    return check
