"""Sets the mask once, so that two calls touch only the even elements."""

import numpy as np

import asc


@asc.jit
def change_evens(x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(asc.float32, 64)
    asc.data_copy(tile, x, 64)
    asc.set_vector_mask(0, 0x5555_5555_5555_5555, asc.float32)
    asc.muls(tile, tile, 10, asc.MASK_PLACEHOLDER, 1, asc.UnaryRepeatParams(), is_set_mask=False)
    asc.adds(tile, tile, 1, asc.MASK_PLACEHOLDER, 1, asc.UnaryRepeatParams(), is_set_mask=False)
    asc.reset_mask()
    asc.data_copy(x, tile, 64)


x = np.arange(64, dtype=np.float32)
expected = np.where(x % 2 == 0, x * 10 + 1, x)
change_evens[1](x)
np.testing.assert_array_equal(x, expected)
