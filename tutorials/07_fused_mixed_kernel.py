"""A product and its activation in one kernel, on both kinds of core.

In a mixed kernel a block is a cube core and two vector cores. The vector cores run the code below.
The cube core serves their Matmul objects, and hands each tile of the product over in UB.
"""

import numpy as np

import asc
from asc.lib import host

M, N, K = 256, 128, 96
SHARE, TILE = 64, 32
"""The rows of one vector core, and of one tile."""
HALF = asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, asc.float16)
IN_UB = asc.adv.MatmulType(asc.TPosition.VECIN, asc.CubeFormat.ND, asc.float32)


@asc.jit
def leaky_product(
    a: asc.GlobalAddress,
    b: asc.GlobalAddress,
    c: asc.GlobalAddress,
    tiling: asc.adv.TCubeTiling,
    workspace: asc.GlobalAddress,
) -> None:
    pipe, matmul = asc.TPipe(), asc.adv.Matmul(HALF, HALF, IN_UB)
    asc.adv.register_matmul(pipe, workspace, matmul, tiling)
    results = asc.TQue(asc.TPosition.VECOUT, 1)
    pipe.init_buffer(results, 1, TILE * N * c.dtype.sizeof())

    row = asc.get_block_idx() * SHARE  # Here this counts the vector cores.
    a_gm, b_gm, c_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    a_gm.set_global_buffer(a + row * K)
    b_gm.set_global_buffer(b)
    c_gm.set_global_buffer(c + row * N)
    matmul.set_tensor_a(a_gm)
    matmul.set_tensor_b(b_gm)

    for at in range(0, SHARE * N, TILE * N):
        matmul.iterate()  # It computes the next tile.
        tile = results.alloc_tensor(c.dtype)
        matmul.get_tensor_c(tile, en_sequential_write=True)
        asc.leaky_relu(tile, tile, 0.125, TILE * N)
        results.enque(tile)
        tile = results.deque(c.dtype)
        asc.data_copy(c_gm[at:], tile, TILE * N)
        results.free_tensor(tile)
    matmul.end()


def tiling_of_a_share() -> asc.adv.TCubeTiling:
    tiler = host.MatmulApiTiling(host.get_ascendc_platform())
    tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_c_type(host.TPosition.VECIN, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    tiler.set_org_shape(M, N, K)
    tiler.set_shape(SHARE, N, K)
    tiler.set_fix_split(TILE, N, -1)
    tiling = asc.adv.TCubeTiling()
    if tiler.get_tiling(tiling) != 0:
        raise ValueError("these shapes have no tiling.")
    return tiling


if __name__ == "__main__":
    random = np.random.default_rng(0)
    a, b = (random.normal(size=each).astype(np.float16) for each in ((M, K), (K, N)))
    c, workspace = np.empty((M, N), np.float32), np.zeros(16 << 20, np.uint8)
    leaky_product[M // SHARE // 2](a, b, c, tiling_of_a_share(), workspace)
    product = a.astype(np.float32) @ b.astype(np.float32)
    np.testing.assert_allclose(c, np.maximum(product, product / 8), atol=1e-4)
    print("The fused kernel matches NumPy.")
