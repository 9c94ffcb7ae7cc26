"""Counts the ones of a number, and finds its highest and its lowest."""

import numpy as np

import asc


@asc.jit
def describe(out: asc.GlobalTensor, value: int) -> None:
    out.set_value(0, asc.get_bit_count(value, 1))
    out.set_value(1, 63 - asc.count_leading_zero(value))
    out.set_value(2, asc.get_sff_value(value, 1))


out = np.zeros(3, np.int64)
describe[1](out, 0b1011_0100)
ones = np.flatnonzero(0b1011_0100 >> np.arange(8) & 1)
np.testing.assert_array_equal(out, [ones.size, ones.max(), ones.min()])
