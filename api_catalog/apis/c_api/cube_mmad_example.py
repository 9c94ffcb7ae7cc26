"""Multiplies two matrices of one fractal each: through L1, to L0A and L0B, and out of L0C."""

import numpy as np

import asc
from asc import c

SIDE = 16
SIZE = SIDE * SIDE


@asc.jit(insert_sync=True)
def multiply(out: asc.GlobalAddress, a: asc.GlobalAddress, b: asc.GlobalAddress) -> None:
    """`b` is given transposed, as L0B holds it."""
    c.init()
    a_l1, b_l1 = asc.local_array(a.dtype, SIZE, "L1"), asc.local_array(b.dtype, SIZE, "L1")
    left, right = asc.local_array(a.dtype, SIZE, "L0A"), asc.local_array(b.dtype, SIZE, "L0B")
    product = asc.local_array(asc.float32, SIZE, "L0C")

    c.copy_gm2l1(a_l1, a, SIZE * 2)
    c.copy_gm2l1(b_l1, b, SIZE * 2)
    c.copy_l12l0a(left, a_l1, start_index=0, repeat=1, src_stride=1, dst_gap=0)
    c.copy_l12l0b(right, b_l1, start_index=0, repeat=1, src_stride=1, dst_gap=0)
    # No unit flag, no alignment of K and no bias, and the result starts as zero.
    c.mmad(product, left, right, SIDE, SIDE, SIDE, 0, False, False, True)
    c.set_l0c_copy_params(nd_num=1, src_nd_stride=0, dst_nd_stride=0)
    # The columns, the rows and two strides. The last argument asks for rows, and not fractals.
    c.copy_l0c2gm(out, product, SIDE, SIDE, SIDE, SIDE, 0, asc.QuantModes.NoQuant, 0, False, True)


a, b = np.random.default_rng(0).integers(-4, 5, (2, SIDE, SIDE)).astype(np.float16)
out = np.zeros((SIDE, SIDE), np.float32)
multiply[1](out, a, b)
np.testing.assert_array_equal(out, a @ b.T)
