"""`asc.testing.assert_close`."""

import ml_dtypes
import numpy as np
import pytest

from asc.testing import assert_close


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_rounding_to_the_type_is_close_and_sixteen_times_its_epsilon_is_not(dtype):
    exact = np.linspace(100, 200, 999)
    assert_close(exact.astype(dtype), exact)
    with pytest.raises(AssertionError, match="999 of 999"):
        assert_close((exact * (1 + 16 * float(ml_dtypes.finfo(dtype).eps))).astype(dtype), exact)


def test_a_failure_names_the_first_and_the_worst():
    with pytest.raises(AssertionError) as raised:
        assert_close(np.float32([[0, 2], [9, 0]]), np.float32([[0, 1], [1, 0]]))
    assert "2 of 4 elements" in str(raised.value)
    assert "first: at [0, 1], 2.0 for 1.0\n  The worst: at [1, 0], 9.0 for 1.0" in str(raised.value)


@pytest.mark.parametrize(
    ("actual", "expected", "cure"),
    [
        ([2**62], [2**62 + 1], {"atol": 1}),
        (np.uint8([0]), np.uint8([1]), {"atol": 1}),
        ([np.nan], [np.nan], {"equal_nan": True}),
        (1.1, 1.0, {"rtol": 0.2}),
        ([np.inf], [-np.inf], None),
        ([1e300], [np.inf], None),
        (np.zeros((3, 1)), np.zeros(3), None),
    ],
)
def test_what_differs_passes_only_when_it_is_allowed(actual, expected, cure):
    with pytest.raises(AssertionError):
        assert_close(actual, expected)
    assert_close(actual, expected if cure else actual, **cure or {})


def test_a_tensor_of_pytorch_keeps_the_tolerance_of_its_type():
    torch = pytest.importorskip("torch")
    given = torch.tensor([1.003], dtype=torch.bfloat16, requires_grad=True)
    assert_close(given, [1.003])
    with pytest.raises(AssertionError):
        assert_close(given.float(), [1.003])
