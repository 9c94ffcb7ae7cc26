"""`asc.acl` and `asc.lib.runtime`, on the model's ACL library and on a stand-in for CANN's."""

import collections
import ctypes
import subprocess
import threading
from contextlib import ExitStack

import numpy as np
import pytest

import asc
import asc.lib.runtime as rt
from asc import acl
from asc_runtime.toolchain import BuildOptions, build_kernel

SOURCE = """#include "kernel_operator.h"
struct Step { int8_t by; };
extern "C" __global__ __aicore__ void bump(__gm__ int64_t* x, Step step, int64_t scale, int at) {
    AscendC::GlobalTensor<int64_t> values;
    values.SetGlobalBuffer(x);
    ascendc_assert(at >= 0);
    values.SetValue(at, values.GetValue(at) * scale + step.by);
}
"""


class Step(asc.Struct):
    by = asc.Field(asc.int8)


@pytest.fixture(scope="module")
def binary():
    return build_kernel(SOURCE, ["bump"], BuildOptions("Ascend910B1"))


@pytest.fixture
def context():
    with acl.Acl() as session:
        yield acl.Context(acl.Device(session))


@pytest.fixture
def calls(acl_calls, monkeypatch):
    # As in a new process. An earlier test may have begun the process's own session.
    monkeypatch.setattr(acl.Acl, "_users", collections.Counter())
    return acl_calls


def test_a_kernel_runs_on_a_buffer_between_two_events(context, binary):
    stream, start, end = acl.Stream(context), acl.Event(context), acl.Event(context)
    x = acl.DeviceBuffer.from_numpy(context, np.arange(12).reshape(3, 4).T)
    start.record(stream)
    acl.Kernel(context, binary, "bump").launch(1, stream, x, Step(by=-3), np.int64(2**40), 1)
    end.record(stream)
    stream.wait(end)
    expected = np.arange(12).reshape(3, 4).T.copy()
    expected[0, 1] = 4 * 2**40 - 3
    np.testing.assert_array_equal(x.to_host(), expected)
    assert start.elapsed_ms(end) > 0


def test_an_exception_releases_everything_the_newest_first(calls, binary):
    def work():
        with acl.Acl() as session:
            context = acl.Context(acl.Device(session))
            acl.Stream(context)
            acl.DeviceBuffer(context, 0, np.int8)
            acl.Kernel(context, binary, "bump")
            calls.clear()
            raise KeyError

    with pytest.raises(KeyError):
        work()
    assert [name for name, _ in calls if "Current" not in name and "Synchronize" not in name] == [
        *("aclrtBinaryUnLoad", "aclrtFree", "aclrtDestroyStream"),
        *("aclrtDestroyContext", "aclrtResetDevice", "aclFinalize"),
    ]


def test_a_fault_that_shows_only_on_closing_is_raised_and_leaks_nothing(calls, binary, capfd):
    with ExitStack() as stack:
        context = acl.Context(acl.Device(stack.enter_context(acl.Acl())))
        x = acl.DeviceBuffer(context, 4, np.int64)
        acl.Kernel(context, binary, "bump").launch(
            1, acl.Stream(context), x, Step(), np.int64(1), -1
        )
        with pytest.raises(acl.KernelFaultError) as caught:
            stack.close()
    names = [name for name, _ in calls]
    assert (caught.value.code, names[-1], names.count("aclrtFree")) == (507015, "aclFinalize", 1)
    assert "at >= 0" in capfd.readouterr().err


def test_a_fault_reaches_the_thread_that_waits_for_its_stream(context, binary):
    stream, other = acl.Stream(context), acl.Stream(context)
    arguments = 1, stream, acl.DeviceBuffer(context, 4, np.int64), Step(), np.int64(1), -1
    thread = threading.Thread(target=acl.Kernel(context, binary, "bump").launch, args=arguments)
    thread.start()
    thread.join()
    other.synchronize()
    with pytest.raises(acl.KernelFaultError):
        stream.synchronize()
    stream.synchronize()


def test_use_after_closing_is_an_error(context, binary):
    kernel, stream = acl.Kernel(context, binary, "bump"), acl.Stream(context)
    with acl.DeviceBuffer(context, 4, np.int64) as x:
        assert not x.to_host().any()
    for use in (x.to_host, lambda: kernel.launch(1, stream, x, Step(), np.int64(1), 0)):
        with pytest.raises(acl.ClosedError, match="DeviceBuffer is closed"):
            use()
    context.close()
    context.close()
    for use in (stream.synchronize, lambda: acl.Event(context)):
        with pytest.raises(acl.ClosedError):
            use()


def test_bad_input_is_named(context, binary):
    with pytest.raises(acl.InvalidArgumentError, match="no kernel called 'bumb'"):
        acl.Kernel(context, binary, "bumb")
    with pytest.raises(acl.OutOfMemoryError):
        acl.DeviceBuffer(context, 2**60, np.int8)
    with pytest.raises(acl.InvalidArgumentError, match="has not been recorded"):
        acl.Event(context).elapsed_ms(acl.Event(context))
    with pytest.raises(TypeError, match=r"argument 0 is a ndarray\. Pass a DeviceBuffer"):
        acl.Kernel(context, binary, "bump").launch(1, acl.Stream(context), np.zeros(4))
    with pytest.raises(TypeError, match="argument 0 is a complex64"):
        acl.Kernel(context, binary, "bump").launch(1, acl.Stream(context), np.complex64(1))
    with pytest.raises(ValueError, match=r"shape \(4,\), and the array int64 with \(5,\)"):
        acl.DeviceBuffer(context, 4, np.int64).copy_from(np.arange(5))


def test_a_missing_library_or_function_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCEND_HOME_PATH", str(tmp_path))
    with pytest.raises(acl.LibraryError, match=r"lib64/libascendcl\.so.*set_env\.sh"):
        acl.Acl("npu")
    (tmp_path / "lib64").mkdir()
    begun = "int aclInit() { return 100002; } const char* aclGetRecentErrMsg() { return 0; }"
    command = ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "lib64/libascendcl.so"]
    subprocess.run(command, input=begun, text=True, check=True)
    # It has no aclFinalize either, which is not called where another has begun the session.
    with (
        acl.Acl("npu") as session,
        pytest.raises(acl.LibraryError, match="no function aclrtSetDevice"),
    ):
        acl.Device(session)


def test_pyascs_runtime_launches_by_bare_handles(binary):
    host = np.arange(4)
    device = rt.copy_data_to_device(host.ctypes.data_as(ctypes.c_void_p), host.nbytes)
    loaded = rt.register_device_binary_kernel(binary, rt.magic_elf_value(rt.CoreType.VectorCore))
    rt.launch_kernel(rt.register_function(loaded, "bump", 0), 1, [device, 5, 10, 2])
    rt.synchronize(timeout=100)
    rt.copy_data_from_device(host.ctypes.data, device, host.nbytes)
    rt.free_mem()
    assert host.tolist() == [0, 1, 25, 3]
    with pytest.raises(acl.InvalidArgumentError, match="freed already"):
        rt.free(device)
    cores = rt.DeviceModuleType.RT_MODULE_TYPE_VECTOR_CORE, rt.DeviceInfoType.INFO_TYPE_CORE_NUM
    assert (rt.device_count(), rt.device_info(*cores), rt.is_model()) == (1, 48, True)


def test_a_wrong_parent_and_a_number_that_c_would_cut_short_are_refused():
    with acl.Acl() as opened:
        with pytest.raises(TypeError, match=r"Stream is made in an acl\.Context, and is given Dev"):
            acl.Stream(acl.Device(opened))
        with pytest.raises(acl.InvalidArgumentError, match="4294967296, which is out of range"):
            acl.Device(opened, 2**32)
