"""What programs and tests that were written for pyasc rely on."""

import importlib
from unittest.mock import patch

import numpy as np
import pytest

import asc
import asc.lib.runtime as rt
from asc.language.core.dtype import KnownTypes
from asc.runtime.jit import MockTensor


@asc.jit
def store(x, value):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(x)
    tensor.set_value(0, value)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("asc.language.fwk.tpipe", "TQueBind"),
        ("asc.language.basic.vec_binary", "add"),
        ("asc.language.core.enums", "TPosition"),
        ("asc.language.core.tensor", "LocalTensorAuto"),
        ("asc.runtime.config", "KernelType"),
    ],
)
def test_a_name_is_found_where_pyasc_defines_it(module, name):
    assert getattr(importlib.import_module(module), name) is getattr(asc, name)


def test_a_test_can_replace_the_launch():
    with patch("asc.runtime.launcher.Launcher.run", return_value=None) as run:
        store[1, rt.current_stream()](MockTensor(KnownTypes.int32), 1, strip_loc=True)
        with pytest.raises(asc.CompileError):
            store[1](MockTensor(KnownTypes.int32), "text")
    assert run.call_count == 1


def test_a_dry_run_changes_nothing(monkeypatch):
    x = np.zeros(1, np.int32)
    store[1, rt.current_stream()](x, 1)
    monkeypatch.setenv("DRY_RUN", "1")
    store[1](x, 2)
    assert x[0] == 1


def test_the_ir_is_printed_before_each_pass(capsys):
    store.emit(np.zeros(1, np.int32), 1, print_ir_before_all=True)
    assert "// Before simplify-division\nbuiltin.module" in capsys.readouterr().err


def test_inline_code_meets_the_kernels_values():
    @asc.jit(check="error")
    def kernel(x, n):
        asc.inline("constexpr int kTen = 10;", before_function=True)
        tensor = asc.GlobalTensor()
        tensor.set_global_buffer(x)
        asc.inline("// $7 stays\n$0.SetValue(0, kTen * $1 + $2);", [tensor, n + 1, 3])
        tensor.set_value(1, asc.property(asc.TOTAL_L0C_SIZE) // asc.property(asc.ONE_BLK_SIZE))

    x = np.zeros(2, np.int32)
    kernel[1](x, 4)
    assert x.tolist() == [53, 4096]
    assert "// $7 stays" in kernel.emit(x, 4)


@asc.jit
def produce(queue, fault: asc.ConstExpr[str]):
    tile = queue.alloc_tensor(asc.int32)
    asc.duplicate(tile, 1, 8)
    queue.enque(tile)
    if fault == "late write":
        asc.duplicate(tile, 2, 8)


@asc.jit(verify_sync=True, check="error")
def through_a_queue(fault: asc.ConstExpr[str]):
    pipe, tiles = asc.TPipe(), asc.TQue(asc.TPosition.VECOUT, 1)
    pipe.init_buffer(tiles, 1, 32)
    produce(tiles, fault)
    tile = tiles.deque(asc.int32)
    for _ in asc.static_range({"leak": 0, "double free": 2}.get(fault, 1)):
        tiles.free_tensor(tile)


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("leak", "`tiles` has `alloc_tensor` but never `free_tensor`"),
        ("late write", r"(?s)`tile` is used after `enque`.*duplicate\(tile, 2"),
        ("double free", "`tile` is used after `free_tensor`"),
    ],
)
def test_verify_sync_finds_a_misused_queue_with_no_run(fault, says):
    assert "FreeTensor" in through_a_queue.emit("none")
    with pytest.raises(asc.KernelError, match=says):
        through_a_queue.emit(fault)


def test_a_number_stands_for_the_member_that_has_it():
    @asc.jit
    def kernel(pipe: asc.ConstExpr[int]):
        asc.pipe_barrier(pipe)

    assert "PipeBarrier<PIPE_MTE2>" in kernel.emit(4)
    with pytest.raises(asc.CompileError, match="must be a PipeID, not 99"):
        kernel.emit(99)


def test_a_shape_is_a_tuple_of_lengths():
    shape = importlib.import_module("asc.language.core.types").TensorShape
    assert (shape(), shape(3), shape([2, 3]), shape(2, 3)) == ((), (3,), (2, 3), (2, 3))


def test_an_overrun_into_the_destination_warns_and_gives_the_tensors_own_results():
    @asc.jit(check="warn", insert_sync=True)
    def kernel(x):
        values = asc.GlobalTensor()
        values.set_global_buffer(x)
        source, target = (asc.LocalTensor(x.dtype, addr=at, tile_size=32) for at in (0, 128))
        asc.data_copy(source, values, 32)
        asc.adds(target, source, 1, 64)
        asc.data_copy(values, target, 32)

    x = np.arange(32, dtype=np.int32)
    with pytest.warns(asc.KernelWarning) as caught:
        kernel[1](x)
    assert "out-of-bounds" in {each.message.kind for each in caught}
    np.testing.assert_array_equal(x, np.arange(1, 33))


def test_the_base_classes_are_where_pyasc_has_them():
    tensors = importlib.import_module("asc.language.core.tensor")
    wrappers = importlib.import_module("asc.lib.host.wrappers")
    assert issubclass(asc.GlobalTensor, tensors.BaseTensor)
    assert issubclass(wrappers.MultiCoreMatmulTiling, wrappers.MatmulApiTilingBase)


@pytest.mark.parametrize("name", ["ceil", "floor", "round"])
def test_a_count_that_is_left_out_is_the_size_of_the_source(name):
    @asc.jit(check="error", insert_sync=True)
    def kernel(x, function: asc.ConstExpr):
        pipe, tiles = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
        pipe.init_buffer(tiles, 512)
        values, tile = asc.GlobalTensor(), tiles.get(asc.float32)
        values.set_global_buffer(x)
        asc.data_copy(tile, values, 128)
        getattr(asc.adv, function)(tile[64:], tiles.get(asc.float32, 24))
        asc.data_copy(values, tile, 128)

    x = np.arange(128, dtype=np.float32) / 4
    wanted = x.copy()
    wanted[64:88] = getattr(np, name)(x[:24])
    kernel[1](x, name)
    np.testing.assert_array_equal(x, wanted)


def test_axpy_works_in_the_spare_ub_if_it_is_given_no_scratch_space():
    @asc.jit(check="error", insert_sync=True)
    def kernel(x, taken):
        pipe, tiles = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
        pipe.init_buffer(tiles, taken)
        values, tile = asc.GlobalTensor(), tiles.get(asc.float16)
        values.set_global_buffer(x)
        asc.data_copy(tile, values, 64)
        asc.adv.axpy(tile[32:], tiles.get(asc.float16, 16), 3)
        asc.data_copy(values, tile, 64)

    x = np.ones(64, np.float16)
    kernel[1](x, 128)
    assert x.tolist() == [1] * 32 + [4] * 16 + [1] * 16
    with pytest.raises(asc.KernelError) as caught:
        kernel[1](x, 192 * 1024 - 512)
    assert caught.value.kind == "capacity"
