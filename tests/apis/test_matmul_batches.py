"""Batches of products, in each layout, beside NumPy's own broadcasting."""

import numpy as np
import pytest
from kernel_parts import drain, view
from matmul_rig import GM, ND, UB, WORKSPACE, product, tiling_for, whole_numbers

import asc
from asc import LayoutMode
from asc.adv import Matmul, MatmulType, register_matmul

M, N, K = 20, 24, 18
AXES = {LayoutMode.BSNGD: (0, 3, 1, 2, 4), LayoutMode.SBNGD: (3, 0, 1, 2, 4)}


def batched(layout, result=GM, config=None):
    operand, turned = (MatmulType(GM, ND, asc.float16, each, layout) for each in (False, True))
    sums = MatmulType(result, ND, asc.float32, False, layout)
    return Matmul(operand, turned, sums, MatmulType(GM, ND, asc.float32), config)


def tiling_of(a, b, c, **fields):
    """The arrays have the axes B, N, G, S and D."""
    for name, array, axes in (("a", a, "bngsd"), ("b", b, "bngsd"), ("c", c, [*"bng", "s1", "s2"])):
        fields |= {f"{name}_layout_info_{x}": n for x, n in zip(axes, array.shape, strict=True)}
    return tiling_for(M, N, K, **fields)


@asc.jit(kernel_type=asc.KernelType.MIX_AIC_1_1)
def mixed(a, b, c, bias, tiling, workspace, lefts, rights, loops, layout: asc.ConstExpr):
    pipe = asc.TPipe()
    matmul = batched(layout, config=asc.adv.get_normal_config(batch_loop=True))
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b), True)
    if tiling.is_bias:
        matmul.set_bias(view(bias))
    if loops:
        matmul.set_workspace(view(c))
        matmul.iterate_n_batch(loops, lefts, rights, False)
    else:
        matmul.iterate_batch(view(c), lefts, rights, False, sync=False, wait_iterate_batch=True)
        matmul.wait_iterate_batch()


@pytest.mark.parametrize("layout", [*AXES, LayoutMode.BNGS1S2])
@pytest.mark.parametrize(
    ("batches", "groups", "loops"),
    [(1, (2, 2, 2), 0), (1, (2, 1, 2), 0), (1, (1, 2, 2), 0), (1, (2, 2, 1), 0), (2, (2, 1, 2), 2)],
)
def test_each_layout_broadcasts_and_sums_along_g(rng, layout, batches, groups, loops):
    a = whole_numbers(rng, (batches, 3, groups[0], M, K), np.float16)
    b = whole_numbers(rng, (batches, 3, groups[1], N, K), np.float16)
    bias = whole_numbers(rng, (batches, 3, 2, 1, N), np.float32)
    has_bias = groups[2] == 2
    expected = product(a, b.swapaxes(3, 4))
    expected = expected + bias if has_bias else expected.sum(axis=2, keepdims=True)
    tiling = tiling_of(a, b, expected, is_bias=int(has_bias))
    a, b, expected = (
        each.transpose(AXES.get(layout, range(5))).copy() for each in (a, b, expected)
    )
    c = np.zeros(expected.shape, np.float32)
    mixed[1](a, b, c, bias, tiling, WORKSPACE, 3 * groups[0], 3 * groups[1], loops, layout)
    np.testing.assert_array_equal(c, expected)


@asc.jit(matmul_cube_only=True)
def cube_only(a, b, c, tiling, workspace):
    pipe = asc.TPipe()
    matmul = batched(LayoutMode.NORMAL)
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    matmul.set_batch_num(4, 1)
    matmul.iterate_batch(
        view(c),
        en_partial_sum=False,
        en_atomic=1,
        en_sequential_write=False,
        matrix_stride_a=2 * M * K,
    )


def test_a_cube_only_kernel_is_told_its_batch(rng):
    a, b = whole_numbers(rng, (8, M, K), np.float16), whole_numbers(rng, (K, N), np.float16)
    c = np.ones((4, M, N), np.float32)
    cube_only[1](a, b, c, tiling_for(M, N, K), WORKSPACE)
    np.testing.assert_array_equal(c, product(a[::2], b) + 1)


@asc.jit(kernel_type=asc.KernelType.MIX_AIC_1_1)
def into_ub(a, b, c, cache, tiling, workspace, is_cached):
    pipe = asc.TPipe()
    batch = asc.LocalTensor(asc.float32, UB, 0, 2 * M * N)
    matmul = batched(LayoutMode.NORMAL, UB, asc.adv.get_normal_config(batch_loop=True))
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_workspace(view(cache))
    for i in range(2):
        matmul.set_tensor_a(view(a + i * 2 * M * K))
        matmul.set_tensor_b(view(b + i * 2 * K * N))
        if not is_cached:
            matmul.iterate_batch(batch, 2, 2, True)
        else:
            if i == 0:
                matmul.iterate_n_batch(2, 2, 2, False, sync=False)
            matmul.get_batch_tensor_c(batch, 2, 2, sync=False)
        drain()
        asc.data_copy(view(c + i * 2 * M * N), batch, 2 * M * N)
        drain()


@pytest.mark.parametrize("is_cached", [False, True])
def test_batches_reach_ub(rng, is_cached):
    a, b = whole_numbers(rng, (4, M, K), np.float16), whole_numbers(rng, (4, K, N), np.float16)
    c, cache = np.zeros((2, 4, M, N), np.float32)
    into_ub[1](a, b, c, cache, tiling_for(M, N, K), WORKSPACE, is_cached)
    np.testing.assert_array_equal(c, product(a, b))
