"""A kernel with a missing flag gives the right numbers on a CPU, and the checker still finds it.

On the chip, the vector unit could read the tile before its copy has arrived.
"""

import numpy as np

import asc
from asc import HardEvent

TILE = 256


@asc.jit
def negate(x: asc.GlobalAddress, tiles: int, is_mended: asc.ConstExpr[bool]) -> None:
    data = asc.GlobalTensor()
    data.set_global_buffer(x)
    tile = asc.LocalTensor(x.dtype, asc.TPosition.VECCALC, 0, TILE)
    for at in range(0, tiles * TILE, TILE):
        asc.data_copy(tile, data[at:], TILE)
        if is_mended:
            order(HardEvent.MTE2_V)
        asc.muls(tile, tile, -1, TILE)
        order(HardEvent.V_MTE3)
        asc.data_copy(data[at:], tile, TILE)
        order(HardEvent.MTE3_MTE2)


@asc.jit
def order(event: asc.ConstExpr[HardEvent]) -> None:
    asc.set_flag(event)
    asc.wait_flag(event)


if __name__ == "__main__":
    x = np.ones(2 * TILE, np.float32)
    negate[1](x, 2, False, check="off")
    np.testing.assert_array_equal(x, -1)
    print("With the checker off, the numbers are right. With it on:\n")

    try:
        negate[1](x, 2, False, check="error")  # By default a finding is a warning.
    except asc.KernelError as error:
        print(error)
    else:
        raise SystemExit("The race has gone unseen.")

    negate[1](x, 2, True, check="error")
    print("\nWith that flag, the checker finds nothing.")
