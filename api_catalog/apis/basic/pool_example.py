"""Places two tensors in UB one after the other, with no `TPipe` and no addresses."""

import numpy as np

import asc


@asc.jit(insert_sync=True)
def add(z: asc.GlobalTensor, x: asc.GlobalTensor, y: asc.GlobalTensor) -> None:
    allocator = asc.LocalMemAllocator(asc.Hardware.UB)
    a, b = allocator.alloc(x.dtype, 64), allocator.alloc(y.dtype, 64)
    asc.data_copy(a, x, 64)
    asc.data_copy(b, y, 64)
    asc.add(a, a, b, 64)
    asc.data_copy(z, a, 64)


x, y = np.random.default_rng(0).random((2, 64), np.float32)
z = np.zeros_like(x)
add[1](z, x, y)
np.testing.assert_array_equal(z, x + y)
