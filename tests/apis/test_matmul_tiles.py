"""Matmul tile by tile: the order of the tiles, where they go, and the calls that do not wait."""

import numpy as np
import pytest
from kernel_parts import drain, view
from matmul_rig import (
    GM,
    HALF,
    ND,
    NZ,
    SINGLE,
    UB,
    WORKSPACE,
    product,
    tiling_for,
    to_nz,
    whole_numbers,
)

import asc
from asc.adv import Matmul, MatmulType, register_matmul

TILE = 16 * 32
ONE_TO_ONE = asc.KernelType.MIX_AIC_1_1


def operands(rng, m, n, k):
    return whole_numbers(rng, (m, k), np.float16), whole_numbers(rng, (k, n), np.float16)


def tile_of(c, row, column):
    return c[16 * row : 16 * row + 16, 32 * column : 32 * column + 32]


@asc.jit(kernel_type=ONE_TO_ONE)
def through_ub(a, b, tiles, cache, tiling, workspace, sync: asc.ConstExpr):
    pipe = asc.TPipe()
    queue = asc.TQue(asc.TPosition.VECOUT, 1)
    pipe.init_buffer(queue, 1, TILE * 4)
    matmul = Matmul(HALF, HALF, MatmulType(UB, ND, asc.float32))
    register_matmul(pipe, workspace, matmul)
    matmul.init(tiling)
    matmul.set_workspace(view(cache))
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    with matmul.iterate(sync=sync) as count:
        tile = queue.alloc_tensor(asc.float32)
        if not sync:  # Only a call that waits for the cube core also waits for the last copy.
            drain()
        matmul.get_tensor_c(tile, en_sequential_write=True, sync=sync)
        asc.muls(tile, tile, 2.0, TILE)
        queue.enque(tile)
        tile = queue.deque(asc.float32)
        count *= TILE  # noqa: PLW2901  The next turn must not see this.
        asc.data_copy(view(tiles + count), tile, TILE)
        queue.free_tensor(tile)


@pytest.mark.parametrize("sync", [True, False])
@pytest.mark.parametrize(
    ("fields", "order"),
    [
        ({}, "00 10 01 11 02 12"),
        ({"iterate_order": 1}, "00 01 02 10 11 12"),
        ({"step_n": 2}, "00 01 10 11 02 12"),
    ],
)
def test_tiles_come_in_the_order_of_the_tiling(rng, sync, fields, order):
    a, b = operands(rng, 32, 96, 50)
    tiles, cache = np.zeros((2, 6, 16, 32), np.float32)
    through_ub[1](
        a, b, tiles, cache, tiling_for(32, 96, 50, (16, 32, 32), **fields), WORKSPACE, sync
    )
    expected = [tile_of(product(a, b), *map(int, place)) for place in order.split()]
    np.testing.assert_array_equal(tiles, 2 * np.array(expected))


@asc.jit(matmul_cube_only=True)
def to_global(a, b, c, tiling, workspace, step, form: asc.ConstExpr, config: asc.ConstExpr):
    pipe = asc.TPipe()
    matmul = Matmul(HALF, HALF, MatmulType(GM, form, asc.float32), matmul_config=config)
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    offset = 0
    while matmul.iterate():
        matmul.get_tensor_c(view(c + offset), en_sequential_write=step != 0)
        offset += step


def test_a_tail_is_written_at_its_place_or_densely(rng):
    a, b = operands(rng, 20, 40, 7)
    tiling, expected = tiling_for(20, 40, 7, (16, 32, 16)), product(a, b)
    c, tiles = np.zeros((20, 40), np.float32), np.zeros((4, TILE), np.float32)
    to_global[1](a, b, c, tiling, WORKSPACE, 0, ND, asc.adv.CFG_NORM)
    np.testing.assert_array_equal(c, expected)
    to_global[1](a, b, tiles, tiling, WORKSPACE, TILE, ND, asc.adv.CFG_NORM)
    for tile, place in zip(tiles, [(0, 0), (1, 0), (0, 1), (1, 1)], strict=True):
        dense = tile_of(expected, *place).ravel()
        np.testing.assert_array_equal(tile, np.pad(dense, (0, TILE - dense.size)))


def test_a_partial_output_has_each_slice_of_k(rng):
    a, b = operands(rng, 16, 32, 40)
    params = asc.adv.MatmulFuncParams(is_partial_output=True, is_enable_channel_split=True)
    config = asc.adv.get_mm_config(asc.MatmulConfigMode.CONFIG_MDL, params)
    tiles = np.zeros((3, 4, 16, 8), np.float32)
    to_global[1](a, b, tiles, tiling_for(16, 32, 40, (16, 32, 16)), WORKSPACE, TILE, NZ, config)
    slices = [to_nz(product(a[:, k : k + 16], b[k : k + 16]), 8) for k in (0, 16, 32)]
    np.testing.assert_array_equal(tiles, slices)


SHAPES = asc.adv.get_mm_config(asc.adv.MatmulShapeParams(16, 32, 16, 16, 32, 16))


@asc.jit(matmul_cube_only=True)
def summed(a, b, c, workspace, in_own_l0c: asc.ConstExpr):
    pipe = asc.TPipe()
    result = MatmulType(asc.TPosition.CO1, NZ, asc.float32) if in_own_l0c else SINGLE
    matmul = Matmul(HALF, HALF, result)
    tiling = asc.adv.get_matmul_api_tiling(SHAPES, HALF, HALF, SINGLE, SINGLE)
    register_matmul(pipe, workspace, matmul, tiling)
    sums = asc.LocalTensor(asc.float32, asc.TPosition.CO1, 0, TILE) if in_own_l0c else None
    for i in range(3):
        matmul.set_tensor_a(view(a + i * 16 * 16))
        matmul.set_tensor_b(view(b + i * TILE))
        matmul.iterate(i != 0, local_c_matrix=sums)
    if in_own_l0c:
        drain()
        params = asc.FixpipeParamsV220(n_size=32, m_size=16, src_stride=16, dst_stride=32)
        asc.fixpipe(view(c), sums, params)
    else:
        matmul.get_tensor_c(view(c))


@pytest.mark.parametrize("in_own_l0c", [False, True])
def test_partial_sums_add_up_in_l0c(rng, in_own_l0c):
    a, b = whole_numbers(rng, (3, 16, 16), np.float16), whole_numbers(rng, (3, 16, 32), np.float16)
    c = np.zeros((16, 32), np.float32)
    summed[1](a, b, c, WORKSPACE, in_own_l0c)
    np.testing.assert_array_equal(c, product(a, b).sum(axis=0))


@asc.jit(kernel_type=ONE_TO_ONE)
def taken_twice(a, b, c, copy, cache, tiling, workspace, way):
    pipe = asc.TPipe()
    tile = asc.LocalTensor(asc.float32, UB, 0, TILE)
    matmul = Matmul(HALF, HALF, MatmulType(UB, ND, asc.float32))
    register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_workspace(cache, TILE)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    if way == 0:
        matmul.iterate()
        matmul.get_tensor_c(view(c), optional_tensor=tile)
    elif way == 1:
        matmul.iterate_all(tile)
    elif way == 2:
        matmul.iterate(sync=False)
        matmul.async_get_tensor_c(tile)
        matmul.wait_get_tensor_c()
    else:
        matmul.iterate(sync=False)
        asc.data_copy(tile, matmul.get_tensor_c(sync=False), TILE)
        drain()
    asc.adds(tile, tile, 1.0, TILE)
    drain()
    asc.data_copy(view(copy), tile, TILE)


@pytest.mark.parametrize("way", range(4))
def test_each_way_into_ub_is_ready_for_the_vector_unit(rng, way):
    a, b = operands(rng, 16, 32, 16)
    c, copy, cache = np.zeros((3, 16, 32), np.float32)
    taken_twice[1](a, b, c, copy, cache, tiling_for(16, 32, 16, (16, 32, 16)), WORKSPACE, way)
    np.testing.assert_array_equal(copy, product(a, b) + 1)
    np.testing.assert_array_equal(c, product(a, b) * (way == 0))


def test_a_with_loop_cannot_break():
    @asc.jit
    def kernel():
        matmul = Matmul(HALF, HALF, SINGLE)
        for _ in range(2):
            with matmul.iterate():
                break

    with pytest.raises(asc.CompileError, match="no `break`"):
        kernel.emit()
