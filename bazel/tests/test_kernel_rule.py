"""What `asc_kernel` builds runs with no compiler, and gives NumPy's results."""

import numpy as np
import pytest

import asc

random = np.random.default_rng(0)


@pytest.fixture(autouse=True)
def _no_compiler(monkeypatch):
    monkeypatch.setenv("ASC_CXX", "no-such-compiler")


def test_add():
    x, y, z = random.random((3, 1 << 16), dtype=np.float32)
    asc.load("kernels/add.json")[8](x, y, z, x.size)
    np.testing.assert_array_equal(z, x + y)


def test_softmax():
    x, y = random.standard_normal((2, 64, 512), dtype=np.float32)
    asc.load("kernels/softmax.so")[8](x, y, rows=64)
    np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum(axis=1, keepdims=True), rtol=1e-5)


def test_matmul():
    a, b = random.integers(-4, 4, (2, 256, 256)).astype(np.float16)
    c = np.zeros((256, 256), np.float32)
    asc.load("kernels/matmul")[2](a, b, c, 256, 256, 256)
    np.testing.assert_array_equal(c, a.astype(np.float32) @ b.astype(np.float32))


def test_ascend_c_with_a_header_and_a_constant():
    kernel, x = asc.load("bazel/tests/scale.json"), np.arange(8, dtype=np.float32)
    kernel[1](x, 8)
    assert kernel.signature == {"x": "*float32", "count": "int32"}
    np.testing.assert_array_equal(x, 3 * np.arange(8))
