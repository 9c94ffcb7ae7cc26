"""The modes of a core, its watches on UB, and what it tells of its chip."""

import re
import time

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import drain, local, view
from vector_rig import SOCS

import asc


@asc.jit
def copy_out(address, tile):
    data = view(address)
    drain()
    asc.data_copy(data, tile, 16)


def test_bit_48_is_the_saturation_of_floats(capsys):
    @asc.jit(check="error")
    def kernel(x, bit: int):
        asc.set_ctrl_spr(48, 48, bit)
        print(asc.get_ctrl_spr(48, 48), asc.get_saturation_flag(asc.SaturationMode.FLOAT))
        tile = local(asc.float16, 0, 16)
        asc.duplicate(tile, 60000.0, 16)
        asc.add(tile, tile, tile, 16)
        copy_out(x, tile)

    x = np.zeros(16, np.float16)
    for bit, wanted in ((0, 65504), (1, np.inf)):
        kernel[1](x, bit)
        assert (x[0], capsys.readouterr().out) == (wanted, f"{bit} {not bit}\n")
    with pytest.raises(asc.KernelError, match="2 for `value`, which takes 0 to 1"):
        kernel[1](x, 2)


def test_the_950_keeps_its_atomic_mode_in_the_control_register(capsys):
    @asc.jit(check="error")
    def kernel(x):
        tile = local(asc.float32, 0, 16)
        asc.duplicate(tile, 7.0, 16)
        asc.set_ctrl_spr(9, 10, 1)
        asc.set_ctrl_spr(6, 8, 1)
        copy_out(x, tile)
        asc.set_atomic_min(asc.int32)
        print(asc.get_ctrl_spr(6, 8), asc.get_ctrl_spr(9, 10), asc.get_ctrl_spr(60, 60))
        asc.reset_ctrl_spr(6, 10)

    x = np.arange(16, dtype=np.float32)
    kernel[1](x, soc=SOCS["950"])
    np.testing.assert_array_equal(x, np.maximum(np.arange(16), 7))
    assert capsys.readouterr().out == "4 2 1\n"


def test_a2_offers_one_bit_of_the_control_register():
    @asc.jit(check="error")
    def kernel():
        asc.get_ctrl_spr(53, 53)

    with pytest.raises(asc.CompileError, match="A2 has only bit 48"):
        kernel[1]()
    with fault("parameter", "Use bit 48"):
        handwritten("SetCtrlSpr<53, 53>(1);")(np.zeros(1, np.uint8))


def test_init_soc_state_undoes_the_modes():
    @asc.jit(check="error")
    def kernel(x):
        asc.set_atomic_add(asc.float32)
        asc.set_mask_count()
        asc.set_vector_mask(3, asc.float32, asc.MaskMode.COUNTER)
        asc.init_soc_state()
        tile = local(asc.float32, 0, 64)
        asc.duplicate(tile, 2.0, 0, 1, 1, 8, is_set_mask=False)
        copy_out(x, tile)

    x = np.ones(16, np.float32)
    kernel[1](x)
    assert (x == 2).all()


def test_registers_give_back_what_they_were_given(capsys):
    @asc.jit(check="error")
    def kernel(x: asc.GlobalAddress, sets: bool):
        asc.set_store_atomic_config(asc.AtomicDtype.ATOMIC_S32, asc.AtomicOp.ATOMIC_SUM)
        kind, op = asc.get_store_atomic_config()
        asc.set_hccl_context(0, x)
        if sets:
            asc.set_hccl_context(1, x + 2)
        print(kind, op, asc.read_gm_by_pass_d_cache(asc.get_hccl_context(1)))

    kernel[1](np.arange(10, 20, dtype=np.uint8), True)
    assert capsys.readouterr().out == "4 0 12\n"
    with pytest.raises(asc.KernelError, match="domain 1, which has no address"):
        kernel[1](np.arange(10, dtype=np.uint8), False)


def test_a_watch_stops_the_accesses_that_it_names():
    @asc.jit(check="error")
    def kernel(block: int, writes: bool, clears: bool):
        tile = local(asc.float32, 0, 64)
        watch = asc.CheckLocalMemoryIAParam(
            1, 2, 4, is_scalar_write=True, is_vector_write=writes, is_enable=True
        )
        asc.check_local_memory_ia(watch)
        asc.duplicate(tile[8 * block :], 1.0, 8)
        if clears:
            asc.check_local_memory_ia(asc.CheckLocalMemoryIAParam(1))
            tile.set_value(24, 1.0)

    for block, writes in ((2, True), (5, True), (3, False)):
        kernel[1](block, writes, True)
    for block in (3, 4):
        with pytest.raises(asc.KernelError, match="which are watched"):
            kernel[1](block, True, True)
    with pytest.raises(asc.KernelError, match="watch on UB is still set"):
        kernel[1](0, True, False)


def test_a_core_hands_over_to_the_next_task_once():
    @asc.jit(check="error")
    def kernel(times: int):
        asc.wait_pre_task_end()
        for _ in range(times):
            asc.set_next_task_start()

    kernel[2](1)
    with pytest.raises(asc.KernelError, match="a second time"):
        kernel[2](2)


def test_a_kernel_learns_of_its_chip_and_of_the_time(capsys):
    @asc.jit(check="error")
    def kernel():
        asc.metrics_prof_start()
        first = asc.get_program_counter()
        print(asc.get_arch_version(), asc.get_data_block_size_in_bytes(), asc.get_system_cycle())
        print(asc.get_program_counter() > first)
        asc.metrics_prof_stop()
        asc.print_time_stamp(70000)

    before = time.monotonic_ns()
    kernel[1]()
    facts, moved, stamp = capsys.readouterr().out.splitlines()
    version, block, ticks = map(int, facts.split())
    assert (version, block, moved) == (0x220, 32, "True")
    assert before <= ticks * 20 + 20 <= time.monotonic_ns()
    assert int(re.fullmatch(r"descId is 70000, timeStamp is (\d+), .*", stamp)[1]) >= ticks


def test_the_950_tells_its_sizes_and_idles_after_every_pipe(capsys):
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x):
        print(asc.get_vec_len(), asc.get_ub_size_in_bytes(), asc.get_runtime_ub_size())
        data, tile = view(x), local(asc.float32, 0, 8)
        asc.duplicate(tile, 3.0, 8)
        asc.nop()
        asc.data_copy(data, tile, 8)

    x = np.zeros(8, np.float32)
    kernel[1](x)
    assert (x[7], capsys.readouterr().out) == (3, f"256 {248 * 1024} {248 * 1024}\n")
