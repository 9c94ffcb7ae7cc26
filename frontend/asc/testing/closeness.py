"""Compares a kernel's result with a reference, within what its type can hold."""

from typing import Any, cast

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

# Relative and absolute, as PyTorch has them.
_TOLERANCES = {
    "float64": (1e-7, 1e-7),
    "float32": (1.3e-6, 1e-5),
    "float16": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
}


def assert_close(
    actual: Any,
    expected: Any,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
) -> None:
    """Raises AssertionError unless `abs(actual - expected) <= atol + rtol * abs(expected)`.

    Each is a NumPy or PyTorch array, a `DeviceBuffer`, or numbers. Their shapes must be the same.
    The tolerances default to those of the coarser of the two types, and to zero for integers.
    """
    __tracebackhide__ = True  # For pytest.
    got, wanted = _as_array(actual, "actual"), _as_array(expected, "expected")
    if got.shape != wanted.shape:
        raise AssertionError(f"the shape is {got.shape}, and {wanted.shape} was expected.")
    usual = max(_tolerances_of(got.dtype), _tolerances_of(wanted.dtype))
    rtol, atol = usual[0] if rtol is None else rtol, usual[1] if atol is None else atol
    if not (rtol >= 0 and atol >= 0):
        raise ValueError(f"rtol is {rtol} and atol is {atol}. Give numbers that are not negative.")

    wide = np.complex128 if "c" in (got.dtype.kind, wanted.dtype.kind) else np.float64
    a, b = got.astype(wide), wanted.astype(wide)
    with np.errstate(invalid="ignore", over="ignore"):
        errors = np.abs(a - b)
        wrong = ~np.isclose(a, b, rtol, atol, equal_nan)
    if not (any(usual) or rtol or atol):
        wrong |= got != wanted  # float64 does not hold every int64.
    if not wrong.any():
        return

    def describe(flat: np.intp) -> str:
        index = tuple(map(int, np.unravel_index(flat, got.shape)))
        return f"at {list(index)}, {got[index]} for {wanted[index]}"

    worst = np.argmax(np.where(wrong, np.nan_to_num(errors, nan=np.inf), -1))
    raise AssertionError(
        f"{wrong.sum()} of {wrong.size} elements are not within rtol={rtol:g}, atol={atol:g}.\n"
        f"  The first: {describe(np.argmax(wrong))}\n  The worst: {describe(worst)}"
    )


def _as_array(value: Any, name: str) -> NDArray[Any]:
    if hasattr(value, "is_device_buffer"):
        value = value.to_host()
    elif hasattr(value, "detach"):  # It is PyTorch's.
        value = value.detach().cpu()
        if hasattr(ml_dtypes, dtype := str(value.dtype).removeprefix("torch.")):
            value = value.float().numpy().astype(getattr(ml_dtypes, dtype))
    array = np.asarray(value)
    if array.dtype.kind not in "biufc" and not hasattr(ml_dtypes, array.dtype.name):
        raise TypeError(f"{name} holds {array.dtype}. Give an array of numbers.")
    return array


def _tolerances_of(dtype: np.dtype[Any]) -> tuple[float, float]:
    if "float" not in dtype.name and dtype.kind != "c":
        return 0, 0
    limits = cast(Any, ml_dtypes).finfo(dtype)
    return _TOLERANCES.get(limits.dtype.name, (float(limits.eps), 1e-5))
