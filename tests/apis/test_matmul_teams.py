"""One product that a block's cores ask for together: shared operands, and two masters."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import drain, local, view
from matmul_rig import GM, ND, WORKSPACE, product, tiling_for, whole_numbers

import asc
from asc.adv import Matmul, MatmulConfig, MatmulType, register_matmul
from asc.runtime.config import KernelType

SIDE = 32
HALVES = SIDE * SIDE // 2
WAITS, LATER, NEVER, BY_TILES, ALONE = range(5)


@asc.jit
def copy(dst, src):
    tile = local(src.dtype, 0, HALVES)
    asc.data_copy(tile, src, HALVES)
    drain()
    asc.data_copy(dst, tile, HALVES)


@asc.jit(check="error")
def together(
    a, staged, b, c, seen, tiling, workspace, how, shares: asc.ConstExpr, dual: asc.ConstExpr
):
    """Each vector core stages its part of A, and copies out the other part of C."""
    operand = MatmulType(GM, ND, asc.float16, ib_share=shares)
    config = MatmulConfig(enable_mix_dual_master=dual)
    matmul = Matmul(operand, operand, MatmulType(GM, ND, asc.float32), None, config)
    register_matmul(asc.TPipe(), workspace, matmul, tiling)
    me, vectors = asc.get_sub_block_idx(), 2 if shares else 1
    if asc.ascend_is_aiv():
        if how == ALONE and me == 1:
            return
        for half in range(me, 2, vectors):
            drain()
            copy(view(staged)[half * HALVES :], view(a)[half * HALVES :])
    matmul.set_tensor_a(view(staged))
    matmul.set_tensor_b(view(b))
    if how == BY_TILES:
        matmul.iterate()
    elif how in (LATER, NEVER):
        matmul.iterate_all(view(c), 1, False, wait_iterate_all=True)
    else:
        matmul.iterate_all(view(c), 1)
    if how == LATER:
        matmul.wait_iterate_all()
    if asc.ascend_is_aiv() and me == vectors - 1:
        for half in range(2):
            drain()
            copy(view(seen)[half * HALVES :], view(c)[half * HALVES :])


SHARING = {"shares": True, "dual": False}
MASTERS = {"shares": True, "dual": True}
ONE_TO_ONE = {"shares": False, "dual": True, "kernel_type": KernelType.MIX_AIC_1_1}


def run(rng, how, team):
    a, b = whole_numbers(rng, (2, SIDE, SIDE), np.float16)
    c, seen = np.zeros((2, SIDE, SIDE), np.float32)
    staged = a.copy() if team.get("matmul_cube_only") else np.zeros_like(a)
    together[1](a, staged, b, c, seen, tiling_for(SIDE, SIDE, SIDE), WORKSPACE, how, **team)
    return product(a, b), c, seen


@pytest.mark.parametrize("how", [WAITS, LATER])
@pytest.mark.parametrize("team", [SHARING, MASTERS, ONE_TO_ONE])
def test_the_product_is_added_once_between_the_copies_of_all_the_cores(rng, team, how):
    wanted, c, seen = run(rng, how, team)
    np.testing.assert_array_equal(c, wanted)
    np.testing.assert_array_equal(seen, wanted)


def test_a_cube_only_kernel_ignores_both(rng):
    wanted, c, _ = run(rng, WAITS, MASTERS | {"matmul_cube_only": True})
    np.testing.assert_array_equal(c, wanted)


@pytest.mark.parametrize("team", [SHARING, MASTERS])
@pytest.mark.parametrize(
    ("how", "kind", "text"),
    [
        (NEVER, "cross-core-race", "`c`"),
        (BY_TILES, "parameter", "Call `iterate_all` with a tensor in global memory"),
        (ALONE, "deadlock", "a request for the same product"),
    ],
)
def test_a_mistake_is_found(rng, team, how, kind, text):
    with fault(kind, text):
        run(rng, how, team)


def test_two_vector_cores_and_two_masters_need_shared_operands(rng):
    with fault("parameter", "Set `ib_share` in the types of both operands"):
        run(rng, WAITS, {"shares": False, "dual": True})
