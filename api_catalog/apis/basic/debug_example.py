"""Prints each step of a running sum, and stops if an element is negative."""

import numpy as np

import asc


@asc.jit
def running_sum(x: asc.GlobalTensor, n: int) -> None:
    for i in range(1, n):
        assert x.get_value(i) >= 0, "an element is negative"
        x.set_value(i, x.get_value(i - 1) + x.get_value(i))
        asc.printf("the sum up to %d is %d\n", i, x.get_value(i))


x = np.arange(4, dtype=np.int32)
running_sum[1](x, x.size)
np.testing.assert_array_equal(x, np.arange(4).cumsum())
