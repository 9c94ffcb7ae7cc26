"""What the tests of Matmul share: tilings, matrices in NZ, and the words of quantisation."""

import ml_dtypes
import numpy as np
from cube_rig import cut

import asc

GM, UB = asc.TPosition.GM, asc.TPosition.VECIN
ND, NZ = asc.CubeFormat.ND, asc.CubeFormat.NZ
HALF, SINGLE = asc.adv.MatmulType(GM, ND, asc.float16), asc.adv.MatmulType(GM, ND, asc.float32)
WORKSPACE = np.zeros(16 << 20, np.uint8)
BF16 = ml_dtypes.bfloat16


def tiling_for(m, n, k, base=(32, 32, 32), **fields):
    """One core takes the whole product, unless `fields` say otherwise."""
    shapes = {
        "m": m,
        "n": n,
        "k_a": k,
        "k_b": k,
        "single_core_m": m,
        "single_core_n": n,
        "single_core_k": k,
    }
    bases = dict(zip(("base_m", "base_n", "base_k"), base, strict=True))
    usual = {"used_core_num": 1, "depth_a1": 1, "depth_b1": 1, "step_m": 1, "step_n": 1}
    return asc.adv.TCubeTiling(**shapes | bases | usual | fields)


def whole_numbers(rng, shape, dtype):
    """Their sums are exact in any order."""
    return rng.integers(-4, 5, shape).astype(dtype)


def product(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def to_nz(matrix, strip):
    fractals = cut(matrix, strip).swapaxes(0, 1)
    return fractals.reshape(len(fractals), -1, strip).copy()


def words(scales, offset=0):
    bits = np.asarray(scales, np.float32).view(np.uint32).astype(np.uint64)
    return bits | np.uint64(1 << 46 | (offset & 0x1FF) << 37)
