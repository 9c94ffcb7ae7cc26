"""Multiplies two matrices on one cube core, in the tiles that the host chooses."""

import numpy as np

import asc
from asc.lib import host

M, N, K = 48, 80, 100
HALF = asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, asc.float16)
SINGLE = asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, asc.float32)
CONFIG = asc.adv.get_normal_config()


@asc.jit(matmul_cube_only=True)
def multiply(
    c: asc.GlobalTensor,
    a: asc.GlobalTensor,
    b: asc.GlobalTensor,
    tiling: asc.adv.TCubeTiling,
    workspace: asc.GlobalAddress,
) -> None:
    pipe, matmul = asc.TPipe(), asc.adv.Matmul(HALF, HALF, SINGLE, matmul_config=CONFIG)
    asc.adv.register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(a)
    matmul.set_tensor_b(b)
    matmul.iterate_all(c)
    matmul.end()


tiler, tiling = host.MatmulApiTiling(host.get_ascendc_platform()), asc.adv.TCubeTiling()
tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
tiler.set_org_shape(M, N, K)
tiler.set_shape(M, N, K)
assert tiler.get_tiling(tiling) == 0

random = np.random.default_rng(0)
a, b = random.random((M, K)).astype(np.float16), random.random((K, N)).astype(np.float16)
c = np.zeros((M, N), np.float32)
multiply[1](c, a, b, tiling, np.zeros(16 << 20, np.uint8))
np.testing.assert_allclose(c, a.astype(np.float32) @ b.astype(np.float32), rtol=1e-5)
