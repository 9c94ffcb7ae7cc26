"""Whole products through asc.adv.Matmul: dtypes, layouts, tails, bias, quantisation and split K."""

import numpy as np
import pytest
from kernel_parts import view
from matmul_rig import (
    BF16,
    GM,
    ND,
    NZ,
    UB,
    WORKSPACE,
    product,
    tiling_for,
    to_nz,
    whole_numbers,
    words,
)

import asc
from asc.adv import Matmul, MatmulType, register_matmul
from asc.lib import host


def whole(a, b, c, bias, scales, tiling, workspace, turns, atomic, hf32, form: asc.ConstExpr):
    pipe = asc.TPipe()
    matmul = Matmul(
        MatmulType(GM, form, a.dtype, True),
        MatmulType(GM, form, b.dtype, True),
        MatmulType(GM, form, c.dtype),
        MatmulType(GM, ND, bias.dtype),
    )
    register_matmul(pipe, workspace, matmul, tiling)
    if asc.get_block_idx() == 0:
        matmul.set_tensor_a(view(a), turns & 1 != 0)
        matmul.set_tensor_b(view(b), turns & 2 != 0)
        if tiling.is_bias:
            matmul.set_bias(view(bias))
        matmul.set_quant_vector(view(scales))
        if turns & 4:
            matmul.set_quant_scalar(view(scales).get_value(0))
        matmul.set_hf32(hf32)
        matmul.iterate_all(view(c), atomic)
        matmul.end()


MIXED, CUBE_ONLY = asc.jit(whole), asc.jit(matmul_cube_only=True)(whole)


def run(a, b, c, tiling, bias=None, scales=None, turns=0, atomic=0, hf32=False, form=ND, on=MIXED):
    if bias is None:
        bias = np.zeros(1, np.int32 if a.dtype == np.int8 else np.float32)
    scales = np.zeros(1, np.uint64) if scales is None else scales
    on[1](a, b, c, bias, scales, tiling, WORKSPACE, turns, atomic, hf32, form)
    return c


@pytest.mark.parametrize(
    ("dtype", "result", "kernel"),
    [
        (np.float16, np.float32, MIXED),
        (np.float16, np.float32, CUBE_ONLY),
        (BF16, BF16, MIXED),
        (np.float32, np.float32, MIXED),
        (np.int8, np.int32, MIXED),
    ],
)
def test_any_shape_is_multiplied_with_each_transpose(rng, dtype, result, kernel):
    for m, n, k in [(1, 1, 1), (33, 50, 70), (400, 530, 300)]:
        a, b = whole_numbers(rng, (m, k), dtype), whole_numbers(rng, (k, n), dtype)
        bias = whole_numbers(rng, n, np.int32 if dtype == np.int8 else np.float32)
        for turns in range(4):
            stored = (a.T.copy() if turns & 1 else a), (b.T.copy() if turns & 2 else b)
            tiling = tiling_for(m, n, k, is_bias=turns & 1)
            c = run(*stored, np.zeros((m, n), result), tiling, bias, turns=turns, on=kernel)
            expected = product(a, b) + bias * (turns & 1)
            np.testing.assert_array_equal(c, expected.astype(np.float32).astype(result))


def test_integer_sums_are_exact_beyond_float32():
    a, b = np.full((2, 3001), 127, np.int8), np.full((3001, 3), -127, np.int8)
    c = run(a, b, np.zeros((2, 3), np.int32), tiling_for(2, 3, 3001))
    assert (c == -127 * 127 * 3001).all()


@pytest.mark.parametrize(("dtype", "result"), [(np.float16, np.float32), (np.int8, np.int32)])
def test_operands_and_result_may_be_in_nz(rng, dtype, result):
    m, n, k, strip = 48, 72, 100, 32 // np.dtype(dtype).itemsize
    a, b = whole_numbers(rng, (m, k), dtype), whole_numbers(rng, (k, n), dtype)
    expected = to_nz(product(a, b).astype(result), 16)
    for turns in range(4):
        stored = to_nz(a.T if turns & 1 else a, strip), to_nz(b.T if turns & 2 else b, strip)
        c = run(*stored, np.ones_like(expected), tiling_for(m, n, k), turns=turns, form=NZ)
        np.testing.assert_array_equal(c, expected)


@pytest.mark.parametrize(("dtype", "result"), [(np.int8, np.float16), (np.float16, np.int8)])
@pytest.mark.parametrize("by_column", [True, False])
def test_the_result_is_quantised(rng, dtype, result, by_column):
    a, b = whole_numbers(rng, (20, 64), dtype), whole_numbers(rng, (64, 40), dtype)
    scales = rng.integers(1, 40, 40) / 8
    offset = -3 if result == np.int8 else 0
    c = np.zeros((20, 40), result)
    run(a, b, c, tiling_for(20, 40, 64), scales=words(scales, offset), turns=0 if by_column else 4)
    expected = product(a, b) * (scales if by_column else scales[0])
    if result == np.int8:
        expected = np.clip(np.rint(expected) + offset, -128, 127)
    np.testing.assert_array_equal(c, expected.astype(result))


@pytest.mark.parametrize(("atomic", "combine"), [(1, np.add), (2, np.maximum), (3, np.minimum)])
def test_an_atomic_store_combines_with_what_is_there(rng, atomic, combine):
    a, b, old = whole_numbers(rng, (3, 40, 40), np.float32)
    c = run(a, b, old.copy(), tiling_for(40, 40, 40), atomic=atomic)
    np.testing.assert_array_equal(c, combine(old, product(a, b)))


def test_hf32_rounds_the_operands():
    a, b = np.float32([[1 + 2**-11 + 2**-20]]), np.float32([[1]])
    assert run(a, b, b.copy(), tiling_for(1, 1, 1), hf32=True) == np.float32(1 + 2**-11)
    assert run(a, b, b.copy(), tiling_for(1, 1, 1)) == a


@asc.jit
def start(pipe, workspace, matmul, tiling):
    register_matmul(pipe, workspace, matmul, tiling)


@asc.jit
def shared_out(a, b, c, tiling, workspace):
    pipe = asc.TPipe()
    half, single = MatmulType(GM, ND, asc.float16), MatmulType(GM, ND, asc.float32)
    matmul = Matmul(half, half, single, None, asc.adv.get_mdl_config(en_unit_flag=True))
    start(pipe, workspace, matmul, tiling)
    core = asc.get_block_idx()
    if core < tiling.used_core_num:
        high, wide = tiling.m.ceildiv(tiling.single_core_m), tiling.n.ceildiv(tiling.single_core_n)
        m = core % high * tiling.single_core_m
        n = core // high % wide * tiling.single_core_n
        k = core // (high * wide) * tiling.single_core_k
        matmul.set_tail(
            min(tiling.single_core_m, tiling.m - m),
            min(tiling.single_core_n, tiling.n - n),
            min(tiling.single_core_k, tiling.k_a - k),
        )
        matmul.set_tensor_a(view(a + m * tiling.k_a + k))
        matmul.set_tensor_b(view(b + k * tiling.n + n))
        matmul.iterate_all(view(c + m * tiling.n + n), en_atomic=1)


@pytest.mark.parametrize(("m", "n", "k"), [(203, 317, 90), (17, 20, 5000)])
def test_cores_share_a_product_as_the_host_tiles_it(rng, m, n, k):
    tiler = host.MultiCoreMatmulTiling(host.get_ascendc_platform())
    tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
    tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    tiler.set_dim(12)
    tiler.set_org_shape(m, n, k)
    tiler.set_shape(m, n, k)
    tiler.enable_multi_core_split_k(True)
    tiling = asc.adv.TCubeTiling()
    assert tiler.get_tiling(tiling) == 0
    assert tiling.single_core_k < k or m > k
    a, b = whole_numbers(rng, (m, k), np.float16), whole_numbers(rng, (k, n), np.float16)
    c = np.zeros((m, n), np.float32)
    shared_out[6](a, b, c, tiling, WORKSPACE)
    np.testing.assert_array_equal(c, product(a, b))


@asc.jit(kernel_type=asc.KernelType.MIX_AIC_1_1)
def chained(x, w, middle, sums, first, second, workspace):
    pipe = asc.TPipe()
    loaded = asc.TQue(UB, 1)
    pipe.init_buffer(loaded, 1, 32 * 32 * 2)
    half = MatmulType(GM, ND, asc.float16)
    from_ub = Matmul(MatmulType(asc.TPosition.VECOUT, ND, asc.float16), half, half)
    summing = Matmul(MatmulType(GM, asc.CubeFormat.SCALAR, asc.float16), half, half)
    register_matmul(pipe, workspace, from_ub, first, summing, second)
    tile = loaded.alloc_tensor(asc.float16)
    asc.data_copy(tile, view(x), 32 * 32)
    loaded.enque(tile)
    tile = loaded.deque(asc.float16)
    asc.adds(tile, tile, 1, 32 * 32)
    from_ub.set_tensor_a(tile)
    from_ub.set_tensor_b(view(w))
    from_ub.set_org_shape(32, 32, 32, 32, 48)
    from_ub.iterate_all(view(middle))
    loaded.free_tensor(tile)
    summing.set_org_shape(1, 48, 32)
    summing.set_tensor_a(2)
    summing.set_tensor_b(view(middle))
    summing.iterate_all(view(sums))


def test_an_operand_may_be_in_ub_or_a_scalar_or_another_product(rng):
    x, w = rng.integers(-1, 2, (2, 32, 32)).astype(np.float16)
    middle, sums = np.zeros((32, 48), np.float16), np.zeros(32, np.float16)
    chained[1](x, w, middle, sums, tiling_for(32, 32, 32), tiling_for(1, 32, 32), WORKSPACE)
    np.testing.assert_array_equal(middle, np.pad(product(x + 1, w), ((0, 0), (0, 16))))
    np.testing.assert_array_equal(sums, 2 * product(x + 1, w).sum(axis=0))


def test_a_cube_only_kernel_says_so_after_the_precompiled_header():
    x, scales = np.zeros(1, np.float32), np.zeros(1, np.uint64)
    arguments = x, x, x, x, scales, tiling_for(1, 1, 1), WORKSPACE, 0, 0, False, ND
    first, define, header = CUBE_ONLY.emit(*arguments).splitlines()[:3]
    assert (first, define) == ('#include "kernel_operator.h"', "#define ASCENDC_CUBE_ONLY")
    assert MIXED.emit(*arguments).splitlines()[:2] == [first, header]
    assert header == '#include "lib/matmul_intf.h"'
    assert "KERNEL_TYPE_MIX_AIC_1_2" in MIXED.emit(*arguments)
