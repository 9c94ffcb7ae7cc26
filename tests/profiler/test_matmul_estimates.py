"""The steps that the profiler works out from the tiling of a high-level Matmul."""

import numpy as np
import pytest
from kernel_parts import local, view
from timed_kernels import CLOCK, GM_LATENCY, L2, cycles_of

import asc
from asc.adv import Matmul, MatmulType, register_matmul
from asc.testing import profile

GM, ND = asc.TPosition.GM, asc.CubeFormat.ND
HALF, SINGLE = MatmulType(GM, ND, asc.float16), MatmulType(GM, ND, asc.float32)
M, N, K = 256, 256, 1024
PRODUCT_CYCLES = M * N * K / 16**3
WORKSPACE = np.zeros(16 << 20, np.uint8)


@asc.jit
def kernel(a, b, c, tiling, workspace, by_tiles: bool, result: asc.ConstExpr):
    pipe = asc.TPipe()
    matmul = Matmul(HALF, HALF, result, SINGLE, asc.adv.get_mdl_config())
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    own = view(c + asc.get_block_idx() * M * N)
    if result is not SINGLE:
        while matmul.iterate():
            matmul.get_tensor_c(local(asc.float32, 0, 128 * 128), en_sequential_write=True)
    elif by_tiles:
        while matmul.iterate():
            matmul.get_tensor_c(own)
    else:
        matmul.iterate_all(own)


def estimate(by_tiles=False, cube_only=True, result=SINGLE, **fields):
    shapes = {"m": M, "n": N, "k_a": K, "k_b": K, "single_core_m": M, "single_core_n": N}
    usual = {"single_core_k": K, "base_m": 128, "base_n": 128, "base_k": 64, "step_m": 1}
    usual |= {"step_n": 1, "depth_a1": 8, "depth_b1": 8, "step_k_a": 4, "step_k_b": 4}
    tiling = asc.adv.TCubeTiling(**shapes | usual | fields)
    a, b = np.ones((M, K), np.float16), np.ones((K, N), np.float16)
    c = np.zeros((2, M, N), np.float32)
    arguments = a, b, c, tiling, WORKSPACE, by_tiles, result
    (found,) = profile(kernel[1], *arguments, matmul_cube_only=cube_only)
    assert result is not SINGLE or (c[0] == K).all()
    return found


@pytest.mark.parametrize("by_tiles", [False, True])
def test_each_tile_loads_its_operands_and_l2_serves_the_second_time(by_tiles):
    found = estimate(by_tiles)
    assert cycles_of(found, "M") == pytest.approx(PRODUCT_CYCLES)
    assert cycles_of(found, "MTE1") == pytest.approx(4 * 128 * K * 2 * (1 / 256 + 1 / 128))
    operands = 2 * (M + N) * K
    assert found.traffic[:4] == (2 * operands, 4 * M * N, 2 * operands + 4 * M * N, operands)
    assert found.units[0][:2] == ("cube", 2 * M * N * K)
    peaks = {each.name: each.peak >> 10 for each in found.memories}
    assert peaks == {"L1": 256, "L0A": 32, "L0B": 32, "L0C": 64}


def test_an_operand_that_l1_holds_whole_is_loaded_once():
    assert estimate(depth_b1=16).traffic.read == 2 * K * (2 * M + N)


def test_one_buffer_in_l1_leaves_the_cube_waiting():
    single = estimate(depth_a1=1, depth_b1=1, step_k_a=1, step_k_b=1)
    assert single.busy("M") < 0.3
    # The left block's 128 rows are loaded, waited for, and moved on before the next block's.
    turn = 128 * 512 / (L2 / 24) * CLOCK + GM_LATENCY + 128 * 64 * 2 / 256 + 28
    assert single.run_us * CLOCK == pytest.approx(4 * K / 64 * turn, rel=0.05)


def test_two_vector_cores_share_one_cube_core():
    alone, mixed = estimate(), estimate(cube_only=False)
    assert cycles_of(mixed, "M") == pytest.approx(2 * PRODUCT_CYCLES)
    assert mixed.run_us == pytest.approx(2 * alone.run_us, rel=0.1)
    assert mixed.run_us * CLOCK > 2 * PRODUCT_CYCLES
    assert [each.name for each in mixed.tracks] == ["cube core 0", "vector core 0", "vector core 1"]


def test_a_result_in_ub_goes_by_way_of_l2():
    found = estimate(cube_only=False, result=MatmulType(asc.TPosition.VECIN, ND, asc.float32))
    results = 2 * 4 * M * N
    assert found.traffic.written == results
    assert found.traffic.read == 2 * 4 * (M + N) * K + results
    assert ("vector", "MTE2") in [each[:2] for each in found.pipes]
