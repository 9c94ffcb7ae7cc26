"""Cores that hand each other data, through barriers, flags, events and the data cache."""

import re

import numpy as np
import pytest
from findings import fault
from kernel_parts import drain, order, ub_ints, view

import asc
from asc import CacheLine, DcciDst, HardEvent, PipeID

CORES = 48
ROW = 16

pytestmark = pytest.mark.usefixtures("threads")


@pytest.fixture
def rows(rng):
    return rng.integers(-1000, 1000, (CORES, ROW), dtype=np.int32)


@asc.jit
def add_rows(x, first, second):
    """Leaves the sum of two rows in UB, ready to be copied out."""
    a, b = ub_ints(0, ROW), ub_ints(64, ROW)
    asc.data_copy(a, view(x)[first * ROW :], ROW)
    asc.data_copy(b, view(x)[second * ROW :], ROW)
    order(HardEvent.MTE2_V)
    asc.add(a, a, b, ROW)
    order(HardEvent.V_MTE3)
    return a


@asc.jit
def meet(workspace, way: asc.ConstExpr[str], pipe: asc.ConstExpr[PipeID]):
    if way == "hardware":
        asc.sync_all()
    elif way == "workspace":
        asc.sync_all(view(workspace), ub_ints(128, CORES * 8))
    else:
        asc.cross_core_set_flag(3, 0, pipe)
        asc.cross_core_wait_flag(3, 0, PipeID.PIPE_S)


@pytest.mark.parametrize("soc", ["Ascend910B1", "Ascend950PR_9599"])
@pytest.mark.parametrize("way", ["hardware", "workspace", "flags"])
def test_cores_add_their_neighbours_rows_in_rounds(way, soc, rows):
    @asc.jit(check="error", soc=soc, auto_sync=False)
    def kernel(x, workspace, way: asc.ConstExpr[str]):
        block = asc.get_block_idx()
        for step in range(1, 4):
            total = add_rows(x, block, (block + step) % asc.get_block_num())
            meet(workspace, way, PipeID.PIPE_MTE2)
            asc.data_copy(view(x)[block * ROW :], total, ROW)
            meet(workspace, way, PipeID.PIPE_MTE3)

    expected = rows.copy()
    for step in range(1, 4):
        expected = expected + np.roll(expected, -step, axis=0)
    workspace = np.zeros((CORES, 8), np.int32)
    kernel[CORES](rows, workspace, asc.ConstExpr(way))
    np.testing.assert_array_equal(rows, expected)
    assert set(workspace[:, 0]) == {6 if way == "workspace" else 0}


def test_a_barrier_of_the_first_cores_does_not_wait_for_the_rest(rows):
    @asc.jit(check="error")
    def kernel(x, workspace, used):
        block = asc.get_block_idx()
        if block < used:
            total = add_rows(x, block, (block + 1) % used)
            asc.sync_all(view(workspace), ub_ints(128, used * 8), used)
            asc.data_copy(view(x)[block * ROW :], total, ROW)

    expected = rows.copy()
    expected[:5] += np.roll(rows[:5], -1, axis=0)
    kernel[CORES](rows, np.zeros(5 * 8, np.int32), 5)
    np.testing.assert_array_equal(rows, expected)


@pytest.mark.parametrize("vector_only", [True, False])
def test_events_chain_a_sum_from_the_last_core_to_the_first(vector_only, rows):
    @asc.jit(check="error")
    def kernel(x, workspace, vector_only: asc.ConstExpr[bool]):
        block = asc.get_block_idx()
        if block + 1 < asc.get_block_num():
            asc.ib_wait(view(workspace), ub_ints(128, 8), block + 1, 1, vector_only)
            asc.data_copy(view(x)[block * ROW :], add_rows(x, block, block + 1), ROW)
        asc.ib_set(view(workspace), ub_ints(128, 8), block, 1, vector_only)

    expected = np.cumsum(rows[::-1], axis=0)[::-1]
    workspace = np.zeros((4 * CORES, 8), np.int32)
    kernel[CORES](rows, workspace, asc.ConstExpr(vector_only))
    np.testing.assert_array_equal(rows, expected)
    # Nobody takes the first block's event.
    assert np.flatnonzero(workspace).tolist() == [8 * CORES * (1 if vector_only else 2)]


def test_an_event_that_is_set_again_waits_to_be_taken(rows):
    @asc.jit(check="error")
    def kernel(x, y, workspace):
        for row in range(CORES):
            if asc.get_block_idx() == 0:
                asc.data_copy(view(x)[row * ROW :], add_rows(x, row, row), ROW)
                asc.ib_set(view(workspace), ub_ints(128, 8), 0, 0)
            else:
                asc.ib_wait(view(workspace), ub_ints(128, 8), 0, 0)
                asc.data_copy(view(y)[row * ROW :], add_rows(x, row, row), ROW)

    expected, result = rows * 4, np.zeros_like(rows)
    kernel[2](rows, result, np.zeros(8, np.int32))
    np.testing.assert_array_equal(result, expected)


@pytest.mark.parametrize("way", ["line", "plain", "entire"])
def test_scalar_stores_reach_other_cores_once_written_back(way, rows):
    @asc.jit(check="error")
    def kernel(x, shared, y, way: asc.ConstExpr[str]):
        block = asc.get_block_idx()
        mine = view(shared)[block * ROW :]
        for i in range(ROW):
            mine.set_value(i, view(x).get_value(block * ROW + i))
        if way == "line":
            asc.data_cache_clean_and_invalid(
                CacheLine.SINGLE_CACHE_LINE, DcciDst.CACHELINE_OUT, mine
            )
        elif way == "plain":
            asc.data_cache_clean_and_invalid(CacheLine.SINGLE_CACHE_LINE, mine)
        else:
            asc.data_cache_clean_and_invalid(
                CacheLine.ENTIRE_DATA_CACHE, DcciDst.CACHELINE_ALL, view(x)
            )
        asc.sync_all()
        asc.data_copy(view(y)[block * ROW :], add_rows(shared, block, CORES - 1 - block), ROW)

    result = np.zeros_like(rows)
    kernel[CORES](rows, np.zeros_like(rows), result, asc.ConstExpr(way))
    np.testing.assert_array_equal(result, rows + rows[::-1])


def test_preloads_change_no_data_and_have_finished():
    @asc.jit(check="error")
    def kernel(x, y):
        block = asc.get_block_idx()
        asc.icache_preload(2)
        asc.data_cache_preload(view(x), 64)
        asc.data_cache_preload(view(x), block * 8)
        view(y).set_value(block * 8, view(x).get_value(block))
        view(y).set_value(block * 8 + 1, asc.get_icache_preload_status())

    x, y = np.arange(CORES, dtype=np.uint64), np.ones((CORES, 8), np.uint64)
    kernel[CORES](x, y)
    assert re.search(r"DataCachePreload(<int64_t>)?\(.*64", kernel.emit(x, y))
    assert y[:, :2].tolist() == [[block, 0] for block in range(CORES)]


@asc.jit(check="error")
def take_turns(x, workspace, waits):
    shared, scratch = view(workspace), ub_ints(128, CORES * 8 + 8)
    asc.init_determine_compute_workspace(shared, scratch)
    for _ in range(2):
        if waits:
            asc.wait_pre_block(shared, scratch)
        total = add_rows(x, 0, 0)
        asc.adds(total, total, asc.get_block_idx(), ROW)
        asc.shift_right(total, total, 2, ROW)
        order(HardEvent.V_MTE3)
        asc.data_copy(view(x), total, ROW)
        asc.notify_next_block(shared, scratch)


def test_blocks_take_turns_in_the_order_of_their_indices(rows):
    expected, workspace = rows[0].copy(), np.full(CORES * 8, 9, np.int32)
    for block in [*range(CORES)] * 2:
        expected = (2 * expected + block) >> 2
    take_turns[CORES](rows, workspace, True)
    np.testing.assert_array_equal(rows[0], expected)
    assert not workspace.any()
    with fault("cross-core-race"):
        take_turns[CORES](rows, workspace, False)


@asc.jit(check="error")
def feed_a_group(x, y, workspace, arrivers):
    """Two cores write a row in each round, and five others add the two."""
    barrier = asc.GroupBarrier(workspace, arrivers, 5)
    block = asc.get_block_idx()
    for step in range(3):
        if block < 2:
            row = 2 * step + block
            asc.data_copy(view(x)[row * ROW :], add_rows(x, row, row), ROW)
            if block < arrivers:
                barrier.arrive(block)
        else:
            barrier.wait(block - 2)
            total = add_rows(x, 2 * step, 2 * step + 1)
            asc.data_copy(view(y)[(5 * step + block - 2) * ROW :], total, ROW)
        drain()
    assert barrier.get_workspace_len() == 5 * 512


def test_a_group_waits_for_another_round_after_round(rows):
    expected, result = 2 * (rows[0:6:2] + rows[1:6:2]).repeat(5, axis=0), np.zeros_like(rows)
    feed_a_group[7](rows, result, np.zeros(5 * 512, np.uint8), 2)
    np.testing.assert_array_equal(result[:15], expected)


@pytest.mark.parametrize(
    ("arrivers", "size", "fill", "says"),
    [
        (1, 2560, 0, "^cross-core-race"),
        (3, 2560, 0, r"(?s)^deadlock.*waits for 3 calls of `arrive`"),
        (2, 2559, 0, "^out-of-bounds.* needs 2560 bytes"),
        (2, 2560, 1, "^sync.*did not start as zeros"),
    ],
)
def test_a_group_barrier_that_is_misused_is_reported(arrivers, size, fill, says, rows):
    with pytest.raises(asc.KernelError, match=says):
        feed_a_group[7](rows, rows.copy(), np.full(size, fill, np.uint8), arrivers)
