"""Packs the parameters of a product once, and changes one field for the last, shorter one."""

import asc
from asc import TPosition


@asc.jit(soc="950")
def two_products() -> None:
    left = asc.LocalTensor(asc.float16, TPosition.A2, 0, 32 * 16)
    right = asc.LocalTensor(asc.float16, TPosition.B2, 0, 16 * 16)
    results = asc.LocalTensor(asc.float32, TPosition.CO1, 0, 2 * 32 * 16)
    packed = asc.MmadBitModeParams(asc.MmadParams(m=32, n=16, k=16))
    asc.mmad(results, left, right, packed)
    packed.set_m(16)
    asc.mmad(results[32 * 16 :], left, right, packed)


assert "packed.SetM(16);" in two_products.emit()
