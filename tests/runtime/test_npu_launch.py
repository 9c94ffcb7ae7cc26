"""`Backend.NPU`, with a stand-in for CANN whose ACL library is the model's."""

import contextlib
import types

import numpy as np
import pytest

import asc
from asc import acl, toolchain
from asc.runtime import config
from asc_runtime.acl.library import Library
from asc_runtime.acl.session import session
from asc_runtime.cache import Cache

LAUNCH, WAIT = "aclrtLaunchKernelWithHostArgs", "aclrtSynchronizeStream"


@pytest.fixture
def npu(cann, acl_calls, monkeypatch):
    """Chooses the NPU, and gives the calls of ACL from then on."""
    monkeypatch.setenv("STAND_IN_CHIP", "Ascend910B1")
    monkeypatch.setattr(config, "_choice", None)
    config.set_platform(config.Backend.NPU)
    acl_calls.clear()
    yield acl_calls
    session("npu").close()


def names(calls):
    found = [name for name, _ in calls]
    calls.clear()
    return found


def add_one(target, source):
    to, given = asc.GlobalTensor(), asc.GlobalTensor()
    to.set_global_buffer(target)
    given.set_global_buffer(source)
    to.set_value(0, given.get_value(0) + 1)


@pytest.fixture
def kernel():
    return asc.jit(add_one)


def test_host_arrays_are_copied_in_and_out_and_a_binary_is_loaded_once(npu, cann, kernel):
    x, y = np.zeros(4, np.int32), np.full(4, 7, np.int32)
    for _ in range(2):
        kernel[1](x, y)
        kernel[1](y, x)
    assert (x.tolist(), y.tolist()) == ([10, 0, 0, 0], [11, 7, 7, 7])
    called = names(npu)
    assert [called.count(each) for each in ("aclrtBinaryLoadFromData", LAUNCH)] == [1, 4]
    assert called.count("aclrtMalloc") == called.count("aclrtFree") == 8
    assert [tool for tool, _, _ in cann.calls()] == ["bisheng", "ld.lld"]


def test_arrays_that_overlap_do_so_on_the_device_and_a_read_only_one_stays(npu, kernel):
    x = np.arange(4, dtype=np.int32)
    source = x[3:]
    source.flags.writeable = False
    kernel[1](x, source)
    assert x.tolist() == [4, 1, 2, 3]
    called = names(npu)
    assert (called.count("aclrtMalloc"), called.count("aclrtMemcpy")) == (1, 2)


def test_device_memory_is_launched_on_the_given_stream_with_no_wait(npu, kernel):
    with acl.Acl("npu") as opened:
        context = acl.Context(acl.Device(opened))
        stream, x = acl.Stream(context), acl.DeviceBuffer.from_numpy(context, np.int32([5]))
        npu.clear()
        kernel[1, stream](x, x)
        assert dict(npu)[LAUNCH][2] == stream.handle
        assert not {WAIT, "aclrtMemcpy"} & {*names(npu)}
        stream.synchronize()
        assert x.to_host().tolist() == [6]


def test_a_tensor_of_torch_npu_is_not_copied_and_takes_its_current_stream(npu, kernel, monkeypatch):
    torch = pytest.importorskip("torch")
    with acl.Acl("npu") as opened:
        context = acl.Context(acl.Device(opened))
        stream, memory = acl.Stream(context), acl.DeviceBuffer.from_numpy(context, np.int32([5]))

        class OnNpu(torch.Tensor):
            device, is_cpu = types.SimpleNamespace(type="npu", index=0), False

            def data_ptr(self):
                return memory.handle

        current = types.SimpleNamespace(npu_stream=stream.handle)
        module = types.SimpleNamespace(
            device=contextlib.nullcontext, current_stream=lambda index: current
        )
        monkeypatch.setattr(torch, "npu", module, raising=False)
        x = torch.zeros(1, dtype=torch.int32).as_subclass(OnNpu)
        npu.clear()
        kernel[1](x, x)
        assert dict(npu)[LAUNCH][2] == stream.handle
        assert not {WAIT, "aclrtMemcpy", "aclrtMalloc"} & {*names(npu)}
        stream.synchronize()
        assert memory.to_host().tolist() == [6]


def test_a_mixed_kernel_is_given_the_address_for_signals(npu, kernel):
    x = np.zeros(1, np.int32)
    kernel[1](x, np.int32([1]), kernel_type=asc.KernelType.MIX_AIC_1_1, check="off")
    assert x[0] == 2
    assert dict(npu)[LAUNCH][5] == 24
    assert "aclrtGetHardwareSyncAddr" in names(npu)


def test_what_a_kernel_prints_reaches_the_host(npu, cann, kernel, capfd):
    @asc.jit
    def greet(n):
        asc.printf("block %d of %d\n", asc.get_block_idx(), n)

    greet[1](7)
    assert "block 0 of 7\n" in capfd.readouterr().out
    assert "-DASCENDC_DUMP=1" in cann.calls()[0][1]
    kernel[1](*np.zeros((2, 1), np.int32))
    assert "-DASCENDC_DUMP=0" in cann.calls()[0][1]


def test_a_fault_is_raised_and_frees_the_copies(npu, capfd):
    @asc.jit
    def fail(x, n):
        assert n > 0

    with pytest.raises(acl.KernelFaultError):
        fail[1](np.zeros(1, np.int32), 0)
    assert names(npu).count("aclrtFree") == 1


def test_another_chip_than_the_npus_is_refused(npu, kernel):
    with pytest.raises(ValueError, match="is an Ascend910B1, and not Ascend310P3"):
        config.set_platform("NPU", "Ascend310P3")
    with pytest.raises(ValueError, match="this NPU is an Ascend910B1"):
        kernel[1](*np.zeros((2, 1), np.int32), soc="Ascend310P3")


def test_a_prebuilt_kernel_runs_with_no_compiler(npu, cann, kernel, tmp_path):
    x, y = np.zeros(1, np.int32), np.int32([2])
    source = kernel.emit(x, y).encode()
    toolchain.compile_file(source, tmp_path / "k.o", manifest=tmp_path / "k.json")
    cann.bisheng.unlink()
    asc.load(tmp_path / "k.o")[1](x, y)
    assert (x[0], LAUNCH in names(npu)) == (3, True)


def test_the_environment_may_ask_for_an_npu_and_never_gets_the_model(no_cann, kernel, monkeypatch):
    monkeypatch.setattr(config, "_choice", None)
    monkeypatch.setenv("ASC_BACKEND", "npu")
    with pytest.raises(acl.LibraryError, match=r"libascendcl\.so.*set_env\.sh"):
        kernel[1](*np.zeros((2, 1), np.int32))


def add_to_first(x, last: int):
    to = asc.GlobalTensor()
    to.set_global_buffer(x)
    to.set_value(0, to.get_value(0) + 1 + to.get_value(last))


def test_autotune_goes_by_events_and_launches_only_what_the_checker_passes(
    npu, monkeypatch, tmp_path
):
    own = types.SimpleNamespace(default=lambda: Cache(tmp_path / "choices"))
    monkeypatch.setattr("asc.runtime.autotune.Cache", own)
    times, call = iter([0.1] + [3.0] * 9 + [9.0] + [2.0] * 9), Library.call

    def timed(self, name, *args):
        result = call(self, name, *args)
        return next(times) if name == "aclrtEventElapsedTime" else result

    monkeypatch.setattr(Library, "call", timed)
    tuned = asc.autotune({"last": [1, 400, 2]})(asc.jit(add_to_first))
    with acl.Acl("npu") as opened:
        x = acl.DeviceBuffer.from_numpy(acl.Context(acl.Device(opened)), np.int32([5, 0, 0]))
        tuned[1](x)
        asc.testing.assert_close(x, [6, 0, 0])
    assert [each.time_us for each in tuned.trials] == [3000, None, 2000]
    assert (tuned.best, tuned.trials[1].fault.kind) == ({"last": 2}, "out-of-bounds")
    called = names(npu)
    assert called.count(LAUNCH) == 21
    assert called.count("aclrtCreateEvent") == called.count("aclrtDestroyEvent") == 40


def test_do_bench_leaves_the_copies_outside_its_events_and_a_profile_is_refused(npu, kernel):
    x = np.zeros(1, np.int32)
    assert asc.testing.do_bench(lambda: kernel[1](x, x), warmup=0, rep=0) > 0
    wanted = ["aclrtMemcpy", "aclrtRecordEvent", LAUNCH, "aclrtRecordEvent", *2 * ["aclrtMemcpy"]]
    assert [each for each in names(npu) if each in wanted] == 3 * wanted
    with pytest.raises(asc.testing.ProfileError, match="do_bench"):
        asc.testing.profile(kernel[1], x, x)
