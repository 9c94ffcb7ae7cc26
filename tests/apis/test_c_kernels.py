"""Whole kernels in the C layer: copies, flags, the cube unit, and what the checker finds."""

import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from fault_messages import refused
from findings import fault
from kernel_parts import view

import asc
from asc import PipeID, c
from asc_runtime.toolchain import ToolchainError

MTE2, V, MTE3 = PipeID.PIPE_MTE2, PipeID.PIPE_V, PipeID.PIPE_MTE3

pytestmark = pytest.mark.usefixtures("strict")


@asc.jit(opt_level=0)
def copies_of_a2(x, y):
    tile = asc.local_array(asc.int32, 64, "UB")
    c.set_copy_pad_val(-1)
    c.copy_gm2ub(tile, x, 2, 1, 1, 0)
    c.copy_gm2ub_align(tile + 16, x, 2, 12, 1, 2, 8, 0)
    c.sync_mte2()
    c.copy_ub2gm(y, tile, 128)
    c.copy_ub2gm_align(y + 32, tile, 2, 8, 0, 0, 0, 4)
    c.sync_mte3()
    c.set_atomic_add_int()
    c.copy_ub2gm(y + 40, tile, 32)
    c.set_atomic_none()


def test_the_copies_of_a2_leave_gaps_pad_and_add():
    copies_of_a2[1](np.arange(32, dtype=np.int32), y := np.full(48, 100, np.int32))
    assert y[:16].tolist() == [*range(8), *range(16, 24)]
    assert y[16:32].tolist() == [-1, 0, 1, 2, -1, -1, -1, -1, -1, 5, 6, 7, -1, -1, -1, -1]
    assert y[32:].tolist() == [0, 1, 100, 16, 17, 100, 100, 100, *range(100, 108)]


@asc.jit(soc="950", opt_level=0)
def copies_of_the_950(x, y, stride):
    tile = asc.local_array(asc.int32, 64, "UB")
    load, store = c.LoadL2CacheMode.NOTALLOC_KEEP, c.StoreL2CacheMode.NOTALLOC_CLEAN
    c.lock(MTE2, 31)
    c.set_copy_pad_val(-1)
    c.copy_gm2ub_align(tile, x + 1, 2, 12, 1, 0, False, load, 20, stride)
    c.copy_gm2ub_align(tile + 16, x, 2, 12, 0, 0, True, load, 20, 12)
    c.unlock(MTE2, 31)
    c.lock(MTE3, 31)
    c.copy_ub2gm(y, tile, 96)
    c.copy_ub2gm_align(y + 24, tile + 16, 2, 8, store, 12, 8)
    c.copy_ub2gm(y + 29, tile, 2, 4, 4, 32)
    c.unlock(MTE3, 31)


def test_the_copies_of_the_950_count_strides_in_bytes():
    x, y = np.arange(32, dtype=np.int32), np.full(31, 100, np.int32)
    copies_of_the_950[1](x, y, 32)
    assert y[:16].tolist() == [1, 1, 2, 3, 1, 1, 1, 1, 6, 6, 7, 8, 6, 6, 6, 6]
    assert y[16:].tolist() == [0, 1, 2, 5, 6, 7, -1, -1, 0, 1, 100, 2, 5, 1, 6]
    with pytest.raises(asc.KernelError, match="a stride of 40 bytes in UB"):
        copies_of_the_950[1](x, y, 40)


def test_bursts_may_overlap_in_ub():
    @asc.jit(soc="950", opt_level=0, insert_sync=True, check="warn")
    def overlap(x):
        tile = asc.local_array(asc.int32, 8, "UB")
        c.copy_gm2ub_align(tile, x, 2, 32, 0, 0, False, c.LoadL2CacheMode.NOTALLOC_KEEP, 32, 0)
        c.copy_ub2gm_align(x, tile, 3, 8, c.StoreL2CacheMode.NOTALLOC_CLEAN, 8, 0)

    with pytest.warns(asc.KernelWarning, match="each overwrites the one before") as caught:
        overlap[1](x := np.arange(16, dtype=np.int32))
    assert (x[:7].tolist(), len(caught)) == ([8, 9, 8, 9, 8, 9, 6], 1)


@asc.jit
def hand_over(source: asc.ConstExpr[PipeID], target: asc.ConstExpr[PipeID]):
    c.sync_notify(source, target)
    c.sync_wait(source, target)


@asc.jit(opt_level=0)
def product(a, b, y):
    """y = a @ b + ones @ b, where a is 16 by 32 and b is 32 by 16."""
    a1, b1 = asc.local_array(asc.half, 512, "L1"), asc.local_array(asc.half, 512, "L1")
    left, right = asc.local_array(asc.half, 1024, "L0A"), asc.local_array(asc.half, 512, "L0B")
    sums = asc.local_array(asc.float32, 256, "L0C")
    c.copy_gm2l1_nd2nz(a1, a, 1, 16, 32, 0, 32, 16, 1, 0)
    c.copy_gm2l1(b1, b, base_idx=0, repeat=2, src_stride=1, dst_gap=0)
    hand_over(MTE2, PipeID.PIPE_MTE1)
    c.copy_l12l0a(left, a1, 0, 2, 1, 0)
    c.fill_l0a(left + 512, asc.number(1, asc.half), c.asc_fill_value_config(repeat=1, blk_num=2))
    c.copy_l12l0b_trans(right, b1, 0, 2, 1, 0, False, 0)
    hand_over(PipeID.PIPE_MTE1, PipeID.PIPE_M)
    c.mmad(sums, left, right, 16, 32, 16, 0, False, False, True)
    c.sync_pipe(PipeID.PIPE_M)
    c.mmad(sums, left + 512, right, 16, 32, 16, 0, False, False, False)
    hand_over(PipeID.PIPE_M, PipeID.PIPE_FIX)
    c.set_l0c_copy_params(1, 0, 0)
    c.copy_l0c2gm(y, sums, 16, 16, 16, 16, 0, asc.QuantModes.F322F16, 0, False, True)


def test_the_cube_unit_multiplies(rng):
    a, b = (rng.integers(-4, 5, each).astype(np.float16) for each in ((16, 32), (32, 16)))
    product[1](a, b, y := np.zeros((16, 16), np.float16))
    np.testing.assert_array_equal(y, (a + 1) @ b)


@asc.jit(opt_level=0, kernel_type=asc.KernelType.MIX_AIV_1_0)
def meeting(x, y):
    """Each block stores one line, and then reads the next block's."""
    own, x_gm, y_gm = c.get_block_idx(), view(x), view(y)
    x_gm.set_value(own * 16, c.popc(own) + 10 * c.ffs(c.set_nthbit(0, own)))
    c.dcci_single(x + own * 16)
    c.sync_inter_arrive(MTE3, 1)
    c.sync_inter_wait(PipeID.PIPE_S, 1)
    y_gm.set_value(own * 16, x_gm.get_value((own + 1) % c.get_block_num() * 16))
    c.dcci_entire_all()


def test_cores_meet_at_a_flag():
    meeting[4](np.zeros(64, np.int32), y := np.zeros(64, np.int32))
    assert y[::16].tolist() == [11, 21, 32, 0]


@asc.jit(opt_level=0)
def with_fault(x, which):
    tile = asc.local_array(asc.float32, 64, "UB")
    c.copy_gm2ub(tile, x, 250 if which == 1 else 256)
    if which != 2:
        hand_over(MTE2, V)
    c.abs(tile, tile, 65 if which == 3 else 64)
    if which == 4:
        c.abs(tile, tile, 1, 1, 1, 8, 8)
    if which == 5:
        c.sync_notify(V, MTE2, 3)
    if which == 6:
        c.sync_wait(V, MTE2, 3)
    if which == 7:
        c.sync_notify(V, PipeID.PIPE_ALL)
    if which == 8:
        c.set_mask_count()
    c.sync()
    c.copy_ub2gm_sync(x + (8 if which == 9 else 0), tile, 256)


@pytest.mark.parametrize(
    ("which", "kind", "words"),
    [
        (1, "misaligned", "the last 26 are lost"),
        (2, "race", r"asc.c.sync_notify\(asc.PipeID.PIPE_MTE2, asc.PipeID.PIPE_V\)"),
        (3, "out-of-bounds", r"c\.abs\(tile, tile, 65"),
        (4, "state", "takes the bits of the count 64 as its mask"),
        (5, "sync", r"(?s)still set.*asc\.c\.sync_wait"),
        (6, "sync", r"(?s)would hang.*asc\.c\.sync_notify"),
        (7, "parameter", "PIPE_V and PIPE_ALL, between which there are no flags"),
        (8, "state", r"asc\.c\.set_mask_norm"),
        (9, "out-of-bounds", "`copy_ub2gm_sync` writes"),
    ],
)
def test_a_fault_is_reported_in_the_layers_own_words(which, kind, words):
    with_fault[1](np.ones(64, np.float32), 0)
    with fault(kind, words):
        with_fault[1](np.ones(64, np.float32), which)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda p: c.add(p, p, asc.LocalTensor(asc.float32), 8), "asc.address_of"),
        (lambda p: c.copy_gm2ub(p, p, 32), "src must be a GlobalAddress"),
        (lambda p: c.not_(p, p, 8), "cannot do this with float32. It takes: int16; uint16"),
        (lambda p: c.lock(V, 0), 'It is for the 950: give asc.jit soc="950"'),
    ],
)
def test_a_call_that_cannot_run_is_refused(body, message):
    @asc.jit
    def kernel():
        body(asc.local_array(asc.float32, 8, "UB"))

    with refused(message):
        kernel.emit()


@asc.jit(opt_level=0)
def dumps(x):
    tile = asc.local_array(asc.int32, 8, "UB")
    c.copy_gm2ub_sync(tile, x, 32)
    asc.debug.dump(x + 1, 5, 2)
    asc.debug.dump_ubuf(tile, 6, 3)
    before = asc.debug.clock()
    print(asc.debug.clock() >= before > 0)


def test_addresses_are_dumped(capfd):
    dumps[1](np.arange(8, dtype=np.int32))
    first, in_gm, second, in_ub, ticks = capfd.readouterr().out.splitlines()
    assert "desc=5, addr=0x4, data_type=int32, position=GM" in first
    assert "position=UB" in second
    assert (in_gm, in_ub, ticks) == ("[1, 2]", "[0, 1, 2]", "True")


def test_flags_are_written_for_calls_on_addresses():
    @asc.jit(insert_sync=True, opt_level=0)
    def double(x):
        tile = asc.local_array(x.dtype, 64, "UB")
        c.copy_gm2ub(tile, x, 256)
        c.add(tile, tile, tile, 64)
        c.copy_ub2gm(x, tile, 256)

    double[1](x := np.ones(64, np.float32))
    assert x.tolist() == [2] * 64


def test_the_manuals_examples_run(tmp_path):
    page = (Path(__file__).absolute().parents[2] / "docs/c-layer.md").read_text("utf-8")
    (tmp_path / "examples.py").write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)))
    names = runpy.run_path(str(tmp_path / "examples.py"))
    assert names["x"].tolist() == list(range(0, 128, 2))
    assert "AscendC::Te::Copy(" in names["load"].emit(names["MockTensor"](asc.half))


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_refusal_names_the_line_of_python(compiler, monkeypatch):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    monkeypatch.setenv("CXX", compiler)

    @asc.jit
    def status():
        return c.get_status()

    @asc.jit(always_compile=True)
    def kernel():
        print(status())

    with pytest.raises(ToolchainError) as raised:
        kernel[1]()
    assert str(raised.value).splitlines()[:3] == [
        "the CPU model does not execute this form of asc_get_status",
        f"  at {__file__}:{status.first_line + 2}, in status",
        "    return c.get_status()",
    ]
