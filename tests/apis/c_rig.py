"""Runs many calls of the C layer in one kernel, each on three arrays of its own in UB."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import asc
from asc import c

BYTES = 1024


class Case(NamedTuple):
    body: Callable
    """Takes the addresses of `d`, `a` and `b`."""
    expected: Callable
    """Takes their values. Gives the first elements of `d`, or None if it has changed `d` itself."""
    dtype: type = np.float32
    result: type | None = None
    low: float = -100
    high: float = 100
    tolerance: float = 0

    @property
    def dtypes(self):
        return [np.dtype(each) for each in (self.result or self.dtype, self.dtype, self.dtype)]

    @property
    def names(self):
        return tuple(each.name for each in self.dtypes)


def all_cases(data, cases: asc.ConstExpr[tuple]):
    slot = asc.local_array(asc.uint8, 3 * BYTES, "UB")
    for i, (body, names) in enumerate(cases):
        c.init()
        c.copy_gm2ub_sync(slot, data + i * 3 * BYTES, 3 * BYTES)
        body(*[(slot + k * BYTES).reinterpret_cast(asc.DataType(n)) for k, n in enumerate(names)])
        c.sync()
        c.copy_ub2gm_sync(data + i * 3 * BYTES, slot, BYTES)


def _random(rng, case, dtype):
    low = max(case.low, 0) if dtype.kind == "u" else case.low
    return rng.uniform(low, case.high, BYTES // dtype.itemsize).astype(dtype)


def run(cases, soc):
    """For each name, a function that compares the case's result with what it expects."""
    rng = np.random.default_rng(12)
    values = [[_random(rng, case, each) for each in case.dtypes] for case in cases.values()]
    data = np.stack([np.concatenate([each.view(np.uint8) for each in row]) for row in values])
    kernel = asc.jit(all_cases, soc=soc, check="error", opt_level=0)
    kernel[1](data, tuple((each.body, each.names) for each in cases.values()))

    def comparison(case, given, slot):
        def compare():
            wanted = given[0].copy()
            with np.errstate(all="ignore"):
                if (front := case.expected(wanted, *given[1:])) is not None:
                    wanted[: len(front)] = front
            np.testing.assert_allclose(slot[:BYTES].view(wanted.dtype), wanted, rtol=case.tolerance)

        return compare

    return dict(zip(cases, map(comparison, cases.values(), values, data), strict=True))
