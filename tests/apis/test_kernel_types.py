"""Which cores a kernel starts, and the signals between the two kinds."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import local, view

import asc
from asc import CacheLine, HardEvent, KernelType, PipeID
from asc_runtime.toolchain import ToolchainError

BLOCKS = 24
LINE = 16
CORES = {
    KernelType.AIV_ONLY: (0, 1),
    KernelType.AIC_ONLY: (1, 0),
    KernelType.MIX_AIV_HARD_SYNC: (0, 1),
    KernelType.MIX_AIC_HARD_SYNC: (1, 0),
    KernelType.MIX_AIV_1_0: (0, 1),
    KernelType.MIX_AIC_1_0: (1, 0),
    KernelType.MIX_AIC_1_1: (1, 1),
    KernelType.MIX_AIC_1_2: (1, 2),
}


@asc.jit
def publish(x, line, value):
    view(x).set_value(line * LINE, value)
    asc.data_cache_clean_and_invalid(CacheLine.SINGLE_CACHE_LINE, view(x)[line * LINE :])


@asc.jit
def read(x, line):
    return view(x).get_value(line * LINE)


def lines(count):
    return np.zeros((count, LINE), np.int32)


@pytest.mark.parametrize("given", KernelType)
def test_each_type_starts_its_cores(given):
    @asc.jit(check="error")
    def kernel(cubes, vectors):
        facts = 100 * asc.get_block_num() + 10 * asc.get_task_ratio() + asc.get_sub_block_idx()
        if asc.ascend_is_aic():
            publish(cubes, asc.get_block_idx(), facts)
        if asc.ascend_is_aiv():
            publish(vectors, asc.get_block_idx(), facts)

    found = lines(8), lines(8)
    kernel[3](*found, kernel_type=given)
    for array, count in zip(found, CORES[given], strict=True):
        expected = [300 + 10 * count + each for each in range(count)] * 3
        assert array[:, 0].tolist() == expected + [0] * (8 - len(expected))


def test_the_310p_has_one_core_of_neither_kind():
    @asc.jit(check="error", soc="Ascend310P3", kernel_type=KernelType.MIX_AIC_1_2)
    def kernel(x):
        publish(x, asc.get_block_idx(), 1 + asc.ascend_is_aic() + asc.ascend_is_aiv())

    x = lines(3)
    kernel[2](x)
    assert x[:, 0].tolist() == [1, 1, 0]


@asc.jit(check="error")
def fill(x):
    tile = local(asc.int32, 0, LINE)
    asc.duplicate(tile, 1 + asc.get_block_idx(), LINE)
    if asc.ascend_is_aiv():
        asc.set_flag(HardEvent.V_MTE3, 0)
    asc.wait_flag(HardEvent.V_MTE3, 0)
    asc.data_copy(view(x)[asc.get_block_idx() * LINE :], tile, LINE)


def test_a_cube_core_skips_the_calls_of_the_vector_cores():
    x = lines(4)
    fill[2](x, kernel_type=KernelType.MIX_AIC_1_2)
    np.testing.assert_array_equal(x, np.arange(1, 5)[:, None].repeat(LINE, 1))


def test_a_call_that_no_core_would_run_is_a_fault():
    with pytest.raises(asc.KernelError, match=r"(?s)needs a vector core.*KernelType.AIV_ONLY"):
        fill[2](lines(4), kernel_type=KernelType.AIC_ONLY)


def test_a_flag_between_cores_needs_a_mixed_type_and_a_barrier_does_not():
    @asc.jit(check="error", kernel_type=KernelType.AIV_ONLY)
    def kernel(flags=True):
        asc.sync_all()
        if flags:
            asc.cross_core_set_flag(0, 0, PipeID.PIPE_MTE3)
            asc.cross_core_wait_flag(0)

    kernel[2](flags=False)
    with pytest.raises(asc.KernelError, match=r"(?s)^sync: .*KernelType.MIX_AIV_1_0"):
        kernel[2]()


@asc.jit(check="error", kernel_type=KernelType.MIX_AIC_1_2)
def relay(sums, parts, skipped):
    """In each round the cube core adds its vector cores' numbers, which each then take the sum."""
    me = asc.get_block_idx()
    for step in range(3):
        if asc.ascend_is_aiv():
            publish(parts, me, read(sums, me // 2) + me)
            asc.cross_core_set_flag(1, 2, PipeID.PIPE_MTE3)
            if step != skipped:
                asc.cross_core_wait_flag(2)
        else:
            asc.cross_core_wait_flag(1)
            publish(sums, me, read(parts, 2 * me) + read(parts, 2 * me + 1))
            asc.cross_core_set_flag(2, 2, PipeID.PIPE_FIX)


@pytest.mark.parametrize("blocks", [BLOCKS, 100])
def test_cube_and_vector_cores_hand_over_in_rounds(blocks, threads):
    sums = lines(blocks)
    relay[blocks](sums, lines(2 * blocks), -1)
    np.testing.assert_array_equal(sums[:, 0], 7 * (4 * np.arange(blocks) + 1))


@pytest.mark.parametrize(
    ("skipped", "says"), [(0, "cube core"), (2, "flag 2 between cores is still")]
)
def test_a_hand_over_that_is_not_waited_for_is_reported(skipped, says, threads):
    with pytest.warns(asc.KernelWarning) as caught:
        relay[2](lines(2), lines(4), skipped, check="warn")
    kinds = {each.message.kind for each in caught if says in str(each.message)}
    assert ("cross-core-race" if skipped == 0 else "sync") in kinds


def test_all_cores_of_a_mixed_kernel_meet(threads):
    @asc.jit(check="error", kernel_type=KernelType.MIX_AIC_1_2)
    def kernel(x, y):
        me = asc.get_block_idx() + (BLOCKS if asc.ascend_is_aiv() else 0)
        publish(x, me, me)
        asc.sync_all(is_aiv_only=False)
        publish(y, me, read(x, 3 * BLOCKS - 1 - me))

    y = lines(3 * BLOCKS)
    kernel[BLOCKS](lines(3 * BLOCKS), y)
    np.testing.assert_array_equal(y[:, 0], np.arange(3 * BLOCKS)[::-1])


@pytest.mark.parametrize("mode", [0, 1])
def test_vector_cores_of_a_mixed_kernel_meet_without_the_cube_cores(mode, threads):
    @asc.jit(check="error", kernel_type=KernelType.MIX_AIC_1_2)
    def kernel(x, y, other):
        if asc.ascend_is_aiv():
            me = asc.get_block_idx()
            publish(x, me, me)
            asc.cross_core_set_flag(5, mode, PipeID.PIPE_MTE3)
            asc.cross_core_wait_flag(5)
            publish(y, me, read(x, me ^ other))

    y, other = lines(2 * BLOCKS), 1 if mode else 3
    kernel[BLOCKS](lines(2 * BLOCKS), y, other)
    np.testing.assert_array_equal(y[:, 0], np.arange(2 * BLOCKS) ^ other)
    if mode == 1:
        with fault("cross-core-race"):
            kernel[BLOCKS](lines(2 * BLOCKS), y, 2)


def test_the_950s_cube_core_signals_one_vector_core(threads):
    @asc.jit(check="error", soc="Ascend950PR_9599", kernel_type=KernelType.MIX_AIC_1_2)
    def kernel(x):
        if asc.ascend_is_aic():
            for each in range(2):
                publish(x, each + 1, read(x, each) + 1)
                asc.cross_core_set_flag(16 * each + 3, 4, PipeID.PIPE_S)
                asc.cross_core_wait_flag(16 * each + 4, 4, PipeID.PIPE_S)
        else:
            asc.cross_core_wait_flag(3, 4, PipeID.PIPE_S)
            publish(x, asc.get_block_idx() + 1, 10 * read(x, asc.get_block_idx() + 1))
            asc.cross_core_set_flag(4, 4, PipeID.PIPE_S)

    x = lines(3)
    kernel[1](x)
    assert x[:, 0].tolist() == [0, 10, 110]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("CubeResGroupHandle", "CubeResGroupHandle<int> group;"),
        ("CreateCubeResGroup", "AscendC::CreateCubeResGroup<0>(data);"),
    ],
)
def test_groups_of_cube_cores_are_refused_by_name(name, body):
    with pytest.raises(ToolchainError, match=f"the CPU model does not execute {name}"):
        handwritten(body)
