"""Counts the ones of a number, and finds its highest and its lowest."""

import numpy as np

import asc
from asc import c


@asc.jit(soc="950")
def describe(out: asc.GlobalAddress, value: int) -> None:
    c.store_dev(out, c.popc(value))
    c.store_dev(out + 1, 63 - c.clz(value))
    c.store_dev(out + 2, c.ffs(value))


out = np.zeros(3, np.int64)
describe[1](out, 0b1011_0100)
ones = np.flatnonzero(0b1011_0100 >> np.arange(8) & 1)
np.testing.assert_array_equal(out, [ones.size, ones.max(), ones.min()])
