"""Faults between cores, each as a kernel and its mended twin."""

import numpy as np
import pytest
from fault_messages import words_of
from kernel_parts import order, ub_ints, view

import asc
from asc import CacheLine, DcciDst, HardEvent, MemDsbT, PipeID

CASES = {}


def case(kind, *says, blocks=2, **options):
    """Registers `kernel(x, workspace, mended)`. Each array has 1024 zeros of int32."""

    def register(function):
        CASES[function.__name__] = (asc.jit(check="error", **options)(function), kind, says, blocks)
        return function

    return register


@asc.jit
def write_own_line(x):
    asc.duplicate(ub_ints(0, 16), 1, 16)
    order(HardEvent.V_MTE3)
    asc.data_copy(view(x)[asc.get_block_idx() * 16 :], ub_ints(0, 16), 16)


@asc.jit
def read_other_line(x):
    asc.data_copy(ub_ints(64, 16), view(x)[(1 - asc.get_block_idx()) * 16 :], 16)


@asc.jit
def clean_line(tensor):
    asc.data_cache_clean_and_invalid(CacheLine.SINGLE_CACHE_LINE, tensor)


@case("cross-core-race", "nothing orders the two cores", "`asc.sync_all()`")
def read_with_no_barrier(x, workspace, mended):
    write_own_line(x)
    if mended:
        asc.sync_all()
    read_other_line(x)


@case("cross-core-race", "nothing orders the two cores")
def flag_set_by_the_wrong_pipe(x, workspace, mended):
    write_own_line(x)
    asc.cross_core_set_flag(0, 0, PipeID.PIPE_MTE3 if mended else PipeID.PIPE_V)
    asc.cross_core_wait_flag(0)
    read_other_line(x)


@case("cross-core-race", "nothing orders the two cores", soc="Ascend950PR_9599")
def flag_that_holds_the_wrong_pipe(x, workspace, mended):
    write_own_line(x)
    asc.cross_core_set_flag(0, 0, PipeID.PIPE_MTE3)
    asc.cross_core_wait_flag(0, 0, PipeID.PIPE_MTE2 if mended else PipeID.PIPE_V)
    read_other_line(x)


@case("cross-core-race", "nothing orders the two cores", soc="Ascend950PR_9599")
def barrier_of_the_wrong_pipe(x, workspace, mended):
    write_own_line(x)
    finished = PipeID.PIPE_MTE3 if mended else PipeID.PIPE_MTE2
    asc.sync_all(config=asc.SyncAllConfig(finished, PipeID.PIPE_MTE2))
    read_other_line(x)


@case("cross-core-race", "nothing orders the two cores")
def event_set_before_the_write(x, workspace, mended):
    if asc.get_block_idx() == 0:
        if mended:
            write_own_line(x)
        asc.ib_set(view(workspace), ub_ints(128, 8), 0, 0)
        if not mended:
            write_own_line(x)
    else:
        asc.ib_wait(view(workspace), ub_ints(128, 8), 0, 0)
        read_other_line(x)


@asc.jit
def combine_with_first_line(x, takes_maximum):
    if takes_maximum:
        asc.set_atomic_max(asc.int32)
    else:
        asc.set_atomic_add(asc.int32)
    asc.data_copy(view(x), ub_ints(0, 16), 16)
    asc.set_atomic_none()


@case("cross-core-race", "nothing orders the two cores", "have one operation")
def atomic_copies_of_two_operations(x, workspace, mended):
    asc.duplicate(ub_ints(0, 16), 1, 16)
    order(HardEvent.V_MTE3)
    combine_with_first_line(x, asc.get_block_idx() == 1 and not mended)
    asc.sync_all()
    combine_with_first_line(x, True)


@case("race", "asc.pipe_barrier", blocks=1)
def atomic_copies_of_two_operations_on_one_core(x, workspace, mended):
    asc.duplicate(ub_ints(0, 16), 1, 16)
    order(HardEvent.V_MTE3)
    combine_with_first_line(x, False)
    combine_with_first_line(x, not mended)


@case("cross-core-race", "have one operation", soc="Ascend950PR_9599")
def scalar_atomics_of_two_operations(x, workspace, mended):
    if asc.get_block_idx() == 0:
        asc.atomic_add(x, 1)
    elif mended:
        asc.atomic_add(x, 2)
    else:
        asc.atomic_max(x, 1)


@case("sync", "flag 3 may be set 16 times", kernel_type=asc.KernelType.MIX_AIC_1_2)
def cube_core_that_runs_ahead(x, workspace, mended):
    for _ in range(15 if mended else 16):
        if asc.ascend_is_aic():
            asc.cross_core_set_flag(3, 2, PipeID.PIPE_FIX)
        else:
            asc.cross_core_wait_flag(3)


@case("sync", "flag 3 may be set 16 times", kernel_type=asc.KernelType.MIX_AIC_1_2)
def vector_cores_that_are_answered_too_seldom(x, workspace, mended):
    for _ in range(3):
        for _ in range(15 if mended else 16):
            if asc.ascend_is_aiv():
                asc.cross_core_set_flag(3, 2, PipeID.PIPE_MTE3)
            else:
                asc.cross_core_wait_flag(3)
        if asc.ascend_is_aiv():
            asc.cross_core_wait_flag(4)
        else:
            asc.cross_core_set_flag(4, 2, PipeID.PIPE_FIX)


@case("cross-core-race", "never leaves that core's data cache", "asc.data_cache_clean_and_invalid")
def store_with_no_write_back(x, workspace, mended):
    mine = view(x)[asc.get_block_idx() * 16 :]
    mine.set_value(3, 1)
    if mended:
        clean_line(mine)
    asc.sync_all()
    read_other_line(x)


@case("cross-core-race", "data cache")
def write_back_to_the_wrong_memory(x, workspace, mended):
    view(x).set_value(asc.get_block_idx() * 16, 1)
    target = DcciDst.CACHELINE_OUT if mended else DcciDst.CACHELINE_UB
    asc.data_cache_clean_and_invalid(CacheLine.ENTIRE_DATA_CACHE, target, view(x))
    asc.sync_all()
    read_other_line(x)


@case("cross-core-race", "nothing orders the two cores")
def write_back_after_the_barrier(x, workspace, mended):
    mine = view(x)[asc.get_block_idx() * 16 :]
    mine.set_value(0, 1)
    if mended:
        clean_line(mine)
    asc.sync_all()
    clean_line(mine)
    read_other_line(x)


@case("cross-core-race", "a scalar store and a copy share a 64-byte cache line", blocks=1)
def copy_into_a_line_that_is_still_dirty(x, workspace, mended):
    view(x).set_value(0, 1)
    clean_line(view(x)[0 if mended else 16 :])
    write_own_line(x)


@case("cross-core-race", "may still be in the data cache", "clean_and_invalid", blocks=1)
def copy_out_of_a_line_that_is_still_dirty(x, workspace, mended):
    view(x).set_value(0, 1)
    asc.pipe_barrier(PipeID.PIPE_ALL)
    asc.data_copy(ub_ints(64, 8), view(x)[8:], 8)  # The line's other bytes are right.
    clean_line(view(x)[0 if mended else 16 :])
    asc.data_copy(ub_ints(0, 8), view(x), 8)


@case("race", "`set_value` on pipe S may still be writing", blocks=1, auto_sync=False)
def copy_of_a_scalar_store(x, workspace, mended):
    for i in range(8):
        ub_ints(0, 8).set_value(i, i)
    if mended:
        asc.data_sync_barrier(MemDsbT.UB)
    asc.data_copy(view(x), ub_ints(0, 8), 8)


@case(
    "deadlock",
    "block 0 waits for an `ib_set` of block 1's event 0",
    "block 1 waits for an `ib_set` of block 0's event 0",
)
def events_that_wait_for_each_other(x, workspace, mended):
    block = asc.get_block_idx()
    if mended:
        asc.ib_set(view(workspace), ub_ints(0, 8), block, 0)
    asc.ib_wait(view(workspace), ub_ints(0, 8), 1 - block, 0)
    asc.ib_set(view(workspace), ub_ints(0, 8), block, 1)


@case("deadlock", "block 0 waits for flag 0 from block 1", "block 1 waits for flag 1 from block 0")
def flags_that_differ(x, workspace, mended):
    flag = 0 if mended else asc.get_block_idx()
    asc.cross_core_set_flag(flag, 0, PipeID.PIPE_MTE3)
    asc.cross_core_wait_flag(flag)


@case("deadlock", "block 0 waits for a `sync_all` from block 47", "and 39 more wait", blocks=48)
def barrier_that_a_block_skips(x, workspace, mended):
    if asc.get_block_idx() < (48 if mended else 47):
        asc.sync_all(view(workspace), ub_ints(0, 48 * 8))


@case("deadlock", "cube core", "`is_aiv_only`")
def barrier_with_a_cube_core(x, workspace, mended):
    asc.sync_all(is_aiv_only=mended)


@case("parameter", "mode 2, which needs a cube core")
def mode_with_a_cube_core(x, workspace, mended):
    asc.cross_core_set_flag(0, 0 if mended else 2, PipeID.PIPE_MTE3)
    asc.cross_core_wait_flag(0)


@case("parameter", "PIPE_S, which takes no flag")
def flag_of_the_scalar_pipe(x, workspace, mended):
    asc.cross_core_set_flag(0, 0, PipeID.PIPE_V if mended else PipeID.PIPE_S)
    asc.cross_core_wait_flag(0)


@case("parameter", "which takes 0 to 7")
def preload_of_more_than_the_cache(x, workspace, mended):
    asc.icache_preload(7 if mended else 8)


@case("sync", "counts only to 15")
def flag_that_overflows(x, workspace, mended):
    for _ in range(15 if mended else 16):
        asc.cross_core_set_flag(0, 0, PipeID.PIPE_V)
    for _ in range(15 if mended else 16):
        asc.cross_core_wait_flag(0)


@case("sync", "flag 4 between cores is still set")
def flag_left_set(x, workspace, mended):
    asc.cross_core_set_flag(4, 0, PipeID.PIPE_V)
    if mended:
        asc.cross_core_wait_flag(4)


@case("out-of-bounds", "bytes 0 to 4127 of the array behind `gm_workspace`", blocks=1)
def event_beyond_the_workspace(x, workspace, mended):
    asc.ib_set(view(workspace), ub_ints(0, 8), 0, 127 if mended else 128)


@case("out-of-bounds", "has only the 32 bytes")
def barrier_with_too_little_ub(x, workspace, mended):
    asc.sync_all(view(workspace), ub_ints(0, 16 if mended else 8))


@asc.jit
def raise_flag(flag):
    view(flag).set_value(0, 1)
    clean_line(view(flag))


@asc.jit
def await_flag(flag):
    seen = 0
    while seen == 0:
        clean_line(view(flag))
        seen = view(flag).get_value(0)


@case("cross-core-race", "`data_copy`", "nothing orders the two cores")
def polled_flag_that_outruns_its_copy(x, workspace, mended):
    if asc.get_block_idx() == 1:
        write_own_line(x)
        if mended:
            order(HardEvent.MTE3_S)
        raise_flag(workspace)
    else:
        await_flag(workspace)
        read_other_line(x)
        view(workspace).set_value(0, 0)


@case("cross-core-race", "nothing orders the two cores")
def flag_that_is_read_only_once(x, workspace, mended):
    if asc.get_block_idx() == 0:
        asc.write_gm_by_pass_d_cache(x, 7)
        asc.data_sync_barrier(MemDsbT.DDR)
        asc.write_gm_by_pass_d_cache(workspace, 1)
    else:
        if mended:
            while asc.read_gm_by_pass_d_cache(workspace) == 0:
                pass
        else:
            asc.read_gm_by_pass_d_cache(workspace)
        asc.read_gm_by_pass_d_cache(x)


@case("cross-core-race", "`data_copy`", "nothing orders the two cores")
def copy_after_the_polled_flag(x, workspace, mended):
    if asc.get_block_idx() == 1:
        if not mended:
            raise_flag(workspace)
        write_own_line(x)
        asc.pipe_barrier(PipeID.PIPE_ALL)
        if mended:
            raise_flag(workspace)
    else:
        await_flag(workspace)
        read_other_line(x)


@case("cross-core-race", "data_cache_clean_and_invalid")
def polled_flag_that_stays_in_the_cache(x, workspace, mended):
    if asc.get_block_idx() == 1:
        view(workspace).set_value(0, 1)
        if mended:
            clean_line(view(workspace))
    else:
        await_flag(workspace)


def launch(name, *, mended, blocks=None, fill=0):
    kernel, _, _, usual = CASES[name]
    arrays = np.zeros(1024, np.int32), np.full(1024, fill, np.int32)
    kernel[blocks or usual](*arrays, asc.ConstExpr(mended))


@pytest.mark.parametrize("threads", ["1", "2"])
@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_reported_and_its_twin_is_silent(name, threads, monkeypatch):
    monkeypatch.setenv("ASC_NUM_THREADS", threads)
    _, kind, says, _ = CASES[name]
    with pytest.raises(asc.KernelError) as caught:
        launch(name, mended=False)
    assert caught.value.kind == kind
    assert [text for text in says if text not in words_of(caught.value)] == []
    assert caught.value.lines[0].file == __file__
    launch(name, mended=True)


@pytest.mark.parametrize("blocks", [49, 65535])
@pytest.mark.parametrize(
    "name", ["barrier_with_a_cube_core", "barrier_that_a_block_skips", "flag_left_set"]
)
def test_more_blocks_than_cores_cannot_meet(name, blocks):
    launch(name, mended=True, blocks=48)
    with pytest.raises(asc.KernelError, match=r"(?s)^deadlock: .*Launch at most 48 blocks"):
        launch(name, mended=True, blocks=blocks)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("barrier_that_a_block_skips", "sync"), ("events_that_wait_for_each_other", "deadlock")],
)
def test_a_workspace_must_start_as_zeros(name, kind):
    with pytest.raises(asc.KernelError, match=rf"(?s)^{kind}: .*Fill the workspace with zeros"):
        launch(name, mended=True, fill=7)


@asc.jit(check="error")
def clean_then_read(x, step, cleaned, read):
    if asc.get_block_idx() == 0:
        for i in range(0, 2048, step):
            view(x).set_value(i, 1)
        clean_line(view(x)[cleaned:])
    asc.sync_all()
    if asc.get_block_idx() == 1:
        view(x).set_value(4096, view(x).get_value(read))


@pytest.mark.parametrize("step", [1, 4])
@pytest.mark.parametrize("cleaned", [0, 160, 164, 2040])
def test_a_line_is_written_back_from_the_address_to_its_end(step, cleaned):
    x, seen = np.zeros(4097, np.int32), []
    for read in range(max(cleaned - 20, 0), min(cleaned + 20, 2048), step):
        try:
            clean_then_read[2](x, step, cleaned, read)
        except asc.KernelError as fault:
            if fault.kind != "cross-core-race":
                raise
        else:
            seen.append(read)
    assert seen == list(range(cleaned, cleaned // 16 * 16 + 16, step))
