"""The kernel and the tiling that both releases of the operator Scale share."""

from typing import Any

import asc
from asc import opdef

TILE = 1024


@asc.jit
def scale_kernel(
    x: asc.GlobalAddress, y: asc.GlobalAddress, length: int, factor: float, bias: Any = None
) -> None:
    """y = x * factor + bias. It is compiled once with a bias, and once without."""
    for start in range(asc.get_block_idx() * TILE, length, asc.get_block_num() * TILE):
        count = min(TILE, length - start)
        values = fetch(x + start, count)
        asc.muls(values, values, factor, count)
        if bias is not None:
            asc.add(values, values, fetch(bias + start, count), count)
        target = asc.GlobalTensor()
        target.set_global_buffer(y + start)
        asc.data_copy_pad(target, values, asc.DataCopyExtParams(1, count * y.dtype.sizeof()))


@asc.jit
def fetch(address: asc.GlobalAddress, count: int) -> asc.LocalTensor:
    source, values = asc.GlobalTensor(), asc.LocalTensorAuto(address.dtype, TILE)
    source.set_global_buffer(address)
    burst = asc.DataCopyExtParams(1, count * address.dtype.sizeof())
    asc.data_copy_pad(values, source, burst, asc.DataCopyPadExtParams(address.dtype))
    return values


def tiling_for(x: Any, platform: Any, factor: Any) -> opdef.Tiling:
    """This runs while the library is built, and becomes C++. No Python runs at a call."""
    blocks = min(platform.vector_cores, x.size.ceildiv(TILE))
    return opdef.Tiling(blocks, length=x.size, factor=factor)
