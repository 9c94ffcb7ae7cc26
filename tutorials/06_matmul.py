"""A matrix product on the cube cores, with `asc.adv.Matmul`.

The host cuts the product into a share for each core, and into tiles that fit the cube unit's
memories. That is the tiling. The kernel only points the Matmul object at its core's share.
"""

import numpy as np

import asc
from asc.lib import host

GM, ND = asc.TPosition.GM, asc.CubeFormat.ND
HALF, SINGLE = asc.adv.MatmulType(GM, ND, asc.float16), asc.adv.MatmulType(GM, ND, asc.float32)


@asc.jit(matmul_cube_only=True)
def multiply(
    a: asc.GlobalAddress,
    b: asc.GlobalAddress,
    c: asc.GlobalAddress,
    tiling: asc.adv.TCubeTiling,
    workspace: asc.GlobalAddress,
) -> None:
    pipe, matmul = asc.TPipe(), asc.adv.Matmul(HALF, HALF, SINGLE)
    asc.adv.register_matmul(pipe, workspace, matmul, tiling)

    across, down = divmod(asc.get_block_idx(), asc.ceildiv(tiling.m, tiling.single_core_m))
    row, column = down * tiling.single_core_m, across * tiling.single_core_n
    matmul.set_tensor_a(tensor_at(a + row * tiling.k_a))
    matmul.set_tensor_b(tensor_at(b + column))
    rows = min(tiling.single_core_m, tiling.m - row)  # The last shares may be smaller.
    matmul.set_tail(rows, min(tiling.single_core_n, tiling.n - column))
    matmul.iterate_all(tensor_at(c + row * tiling.n + column))
    matmul.end()


@asc.jit
def tensor_at(address: asc.GlobalAddress) -> asc.GlobalTensor:
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


def tiling_of(m: int, n: int, k: int, cores: int) -> asc.adv.TCubeTiling:
    tiler = host.MultiCoreMatmulTiling(host.get_ascendc_platform())
    tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    tiler.set_dim(cores)
    tiler.set_org_shape(m, n, k)
    tiler.set_shape(m, n, k)
    tiling = asc.adv.TCubeTiling()
    if tiler.get_tiling(tiling) != 0:
        raise ValueError(f"a product of {m} x {k} and {k} x {n} has no tiling.")
    return tiling


if __name__ == "__main__":
    m, n, k = 300, 500, 200
    random = np.random.default_rng(0)
    a, b = (random.normal(size=each).astype(np.float16) for each in ((m, k), (k, n)))
    c, tiling = np.empty((m, n), np.float32), tiling_of(m, n, k, cores=20)
    multiply[tiling.used_core_num](a, b, c, tiling, np.zeros(16 << 20, np.uint8))
    np.testing.assert_allclose(c, a.astype(np.float32) @ b.astype(np.float32), atol=1e-4)
    print(f"The product on {tiling.used_core_num} cube cores matches NumPy.")
