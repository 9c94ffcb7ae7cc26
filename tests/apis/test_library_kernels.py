"""The kernels of `kernels/` that show a layer of the APIs, against NumPy."""

import ml_dtypes
import numpy as np
import pytest

from kernels import c_add, registers
from kernels.gather import gather
from kernels.matmul import matmul

pytestmark = pytest.mark.usefixtures("strict")


def test_add_in_the_c_layer_takes_any_length(rng):
    for length in 0, 1, 129, 3_000_003:
        x, y = rng.standard_normal((2, length)).astype(np.float16)
        np.testing.assert_array_equal(c_add.add(x, y), x + y)


def test_add_on_registers_takes_any_length(rng):
    for length in 0, 1, 129, 200_003:
        x, y = rng.standard_normal((2, length)).astype(np.float16)
        np.testing.assert_array_equal(registers.add(x, y), x + y)


def test_softmax_on_registers_takes_any_row_that_fits(rng):
    for shape in (3, 1), (100, 101), (2, registers.MAX_COLUMNS):
        x = rng.standard_normal(shape, np.float32) * 9 - 200
        expected = np.exp(x - x.max(axis=1, keepdims=True), dtype=np.float64)
        expected /= expected.sum(axis=1, keepdims=True)
        np.testing.assert_allclose(registers.softmax(x), expected, rtol=2e-5, atol=1e-37)


def test_gather_takes_rows(rng):
    table = rng.standard_normal((300, 37), np.float32)
    for shape in (0,), (1,), (40, 41):
        indices = rng.integers(300, size=shape, dtype=np.int32)
        np.testing.assert_array_equal(gather(table, indices), table[indices])
    with pytest.raises(ValueError, match="Give indices from 0 to 299"):
        gather(table, np.array([300]))


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_matmul_gives_numpys_numbers(rng, dtype):
    for m, n, k in [(1, 1, 1), (129, 17, 300), (128, 256, 128), (700, 650, 140), (3, 5, 0)]:
        a, b = (rng.normal(size=shape).astype(dtype) for shape in ((m, k), (k, n)))
        np.testing.assert_allclose(matmul(a, b), a.astype(float) @ b.astype(float), atol=1e-4)


def test_matmul_refuses_what_it_cannot_multiply():
    with pytest.raises(ValueError, match="have no product"):
        matmul(np.ones((2, 3), np.float16), np.ones((2, 3), np.float16))
    with pytest.raises(ValueError, match="not float32"):
        matmul(np.ones((2, 2), np.float32), np.ones((2, 2), np.float32))
