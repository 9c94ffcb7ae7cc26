"""The chip's arithmetic in NumPy, written from the official descriptions and edge-case tables."""

import math
from fractions import Fraction

import ml_dtypes
import numpy as np
from vector_rig import NUMPY, is_float

_WHOLE = {
    "CAST_NONE": round,
    "CAST_RINT": round,
    "CAST_FLOOR": math.floor,
    "CAST_CEIL": math.ceil,
    "CAST_TRUNC": math.trunc,
    "CAST_ROUND": lambda x: math.floor(abs(x) + Fraction(1, 2)) * (1 if x > 0 else -1),
    "CAST_ODD": lambda x: math.floor(x) if math.floor(x) % 2 else math.ceil(x),
}


def _to_float(value, dtype, mode):
    if not math.isfinite(value) or value == 0:
        return value
    info = ml_dtypes.finfo(NUMPY[dtype])
    exponent = abs(value).bit_length() if isinstance(value, int) else math.frexp(value)[1]
    unit = Fraction(2) ** (max(exponent - 1, int(info.minexp)) - int(info.nmant))
    size = abs(_WHOLE[mode](Fraction(value) / unit) * unit)
    if size > float(info.max):
        inward = mode in ("CAST_TRUNC", "CAST_ODD", "CAST_FLOOR" if value > 0 else "CAST_CEIL")
        size = float(info.max) if inward else math.inf
    return math.copysign(size, value)


def _to_integer(value, dtype, mode):
    info = np.iinfo(NUMPY[dtype])
    if math.isnan(value):
        return 0
    whole = _WHOLE[mode](Fraction(value)) if math.isfinite(value) else value
    return min(max(whole, info.min), info.max)


def _to_whole(value, _, mode):
    return float(_WHOLE[mode](Fraction(value))) if math.isfinite(value) else value


def convert(values, dtype, mode="CAST_RINT"):
    """Rounds in exact arithmetic, an element at a time."""
    exact = values if values.dtype.kind in "iu" else values.astype(np.float64)
    rule = _to_float if is_float(dtype) else _to_integer
    if values.dtype == NUMPY[dtype]:
        rule = _to_whole
    return np.array([rule(each, dtype, mode) for each in exact.tolist()], NUMPY[dtype])


def maximum(a, b):
    """A NaN wins, and +0 is the greater zero."""
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


def minimum(a, b):
    return np.where(a == b, np.where(np.signbit(a), a, b), np.minimum(a, b))


def relu(x):
    return maximum(x, np.zeros_like(x))


def leaky_relu(x, slope):
    return np.where(np.signbit(x), x * slope, x)


def saturated(x):
    """What the float flag makes of a result."""
    largest = float(ml_dtypes.finfo(x.dtype).max)
    return np.nan_to_num(x.astype(np.float64), posinf=largest, neginf=-largest).astype(x.dtype)


def tree(combine, values):
    """Reduces the last axis: neighbours first, then neighbouring results. An odd one waits."""
    while values.shape[-1] > 1:
        even = values.shape[-1] // 2 * 2
        pairs = combine(values[..., 0:even:2], values[..., 1:even:2])
        values = np.concatenate([pairs, values[..., even:]], axis=-1)
    return values[..., 0]
