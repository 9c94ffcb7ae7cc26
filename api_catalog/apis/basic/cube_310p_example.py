"""Multiplies two matrices in L1 with the 310P's `gemm`."""

import numpy as np

import asc
from asc import TPosition

M, K, N = 32, 32, 32


@asc.jit(soc="Ascend310P3", insert_sync=True)
def multiply(c: asc.GlobalTensor, a: asc.GlobalTensor, b: asc.GlobalTensor) -> None:
    """All three matrices lie in fractals."""
    left = asc.LocalTensor(asc.float16, TPosition.A1, 0, M * K)
    right = asc.LocalTensor(asc.float16, TPosition.B1, 2 * M * K, K * N)
    product = asc.LocalTensor(asc.float32, TPosition.CO2, 0, M * N)
    asc.data_copy(left, a, M * K)
    asc.data_copy(right, b, K * N)
    tiling = asc.get_gemm_tiling(M, K, N, asc.float16)
    asc.gemm(product, left, right, M, K, N, tiling, partialsum=False, init_value=1)
    asc.data_copy(c, product, M * N)


a, b = np.ones(M * K, np.float16), np.ones(K * N, np.float16)
assert "AscendC::Gemm(" in multiply.emit(np.zeros(M * N, np.float32), a, b)
