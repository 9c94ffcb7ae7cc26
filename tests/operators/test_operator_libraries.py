"""Operators that are bound to kernels build into a library, whose functions run on the model."""

import ctypes
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from aclnn_caller import Caller, Refusal
from python_operators import ODD, formulas

from asc import acl, opdef

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    definitions = opdef.load(HERE / "python_operators.py", HERE / "shift_host.cpp")
    options = {"kernels": [HERE / "shift_kernel.cpp"], "soc": "Ascend910B4"}
    return opdef.generate(definitions, folder, library=folder / "libtested.so", **options)[-1]


@pytest.fixture
def call(library, strict):
    with acl.Acl() as session:
        yield Caller(library, acl.Context(acl.Device(session)))


def test_the_tutorial_runs_one_program_with_two_releases(capsys):
    runpy.run_path(str(HERE.parents[1] / "tutorials/operator/run.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.count("y[2999] = 5998") == 2
    assert "Give it Version(1)." in printed
    assert "aclnn_scale.h aclnn_scale_v1.h aclnn_scale_v2.h" in printed


def test_in_place_with_and_without_a_scalar(call):
    x, y = np.float32([1, 2, 3]), np.float32([10, 10, 10])
    call("Axpy", x, y)
    call("AxpyV1", x, y, np.int64(3))
    call("AxpyV1", x, y, None)
    assert y.tolist() == [15, 20, 25]


def test_strided_tensors_are_gathered_and_scattered(call):
    x, y = np.arange(12, dtype=np.float32).reshape(3, 4).copy(), np.ones((4, 6), np.float32)
    expected = y.copy()
    expected[:, 1::2] += x.T
    call("Axpy", x.T, y[:, 1::2])
    np.testing.assert_array_equal(y, expected)


def test_strided_tensors_survive_a_refused_run_and_are_scattered_once(call):
    y = np.ones(6, np.float32)
    size, executor = call.prepare("Axpy", np.float32([1, 2, 3]), y[::2])
    with pytest.raises(Refusal, match="that GetWorkspaceSize gave"):
        call.run("Axpy", size - 32, executor)
    call.run("Axpy", size, executor)
    with pytest.raises(Refusal, match="the executor has run"):
        call.run("Axpy", size, executor)
    call.copy_back()
    assert y.tolist() == [2, 1, 3, 1, 4, 1]


def test_an_executor_that_never_runs_is_freed_whole(call):
    class Heap(ctypes.Structure):
        _fields_ = (("_", ctypes.c_size_t * 7), ("used", ctypes.c_size_t * 3))

    if not (heap := getattr(ctypes.CDLL(None), "mallinfo2", None)):
        pytest.skip("needs glibc 2.33")
    heap.restype = Heap
    x = call.handle(np.ones(6, np.float32)[::2])
    before = heap().used[0]
    for _ in range(1000):
        call.check(call.library.aclDestroyAclOpExecutor(call.prepare("Axpy", x, x)[1]))
    assert heap().used[0] - before < 50_000


@pytest.mark.parametrize("shape", [(5,), (2, 3, 4)])
@pytest.mark.parametrize(
    ("n", "mode", "flag"), [(0, ODD, True), (0, ODD, False), (23, "", True), (-23, "", True)]
)
def test_a_tiling_computes_what_python_does(call, shape, n, mode, flag):
    out, axes, weights = np.zeros(3, np.int64), (-3, 9), (1.0, 0.75)
    call("EchoV1", np.zeros(shape, np.int8), axes, n, 1.5, weights, mode.encode(), flag, out)
    a, b, c = formulas(shape, axes, n, 1.5, weights, mode, flag)
    assert out.tolist() == [a, b, int(c * 1000)]


def test_defaults_reach_a_lower_version_and_a_null_argument(call):
    x, base, null = np.zeros((2, 3), np.int8), np.zeros(3, np.int64), np.zeros(3, np.int64)
    call("Echo", x, (1, 2), base)
    call("EchoV1", x, (1, 2), 5, 0.5, None, None, True, null)
    assert base.tolist() == null.tolist() == [2, 3, 250]
    assert call.prepare("Echo", x, (1,), base)[0] == 4000


def test_a_list_of_tensors_and_a_shape_that_the_kernel_decides(call):
    found = np.full(3, 99, np.int32)
    handle, dims, rank = call.handle(found), ctypes.POINTER(ctypes.c_int64)(), ctypes.c_uint64()
    call("Heads", [np.int32([4, 1]), np.int32([0]), np.int32([[7]])], handle)
    call.check(call.library.aclGetViewShape(handle, ctypes.byref(dims), ctypes.byref(rank)))
    assert (found.tolist(), dims[: rank.value]) == ([4, 7, 0], [2])


@pytest.mark.parametrize(
    ("dtype", "offset", "expected"), [("int32", 5, 6), ("int32", 200, 402), ("int8", 5, -6)]
)
def test_a_cpp_operator_gets_its_dtypes_key_and_tiling(call, dtype, offset, expected):
    x, y = np.ones(3, dtype), np.zeros(3, dtype)
    call("Shift", x, offset, y)
    assert y.tolist() == [expected] * 3


def test_threads_call_an_operator_with_different_keys(call, library):
    def shifted(offset):
        y = np.zeros(300, np.int32)
        Caller(library, call.context)("Shift", np.ones_like(y), offset, y)
        return {*y.tolist()}

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(shifted, [5, 200] * 8)] == [{6}, {402}] * 8


def test_nothing_runs_for_empty_outputs(call):
    size, executor = call.prepare("Shift", np.int32([]), -1, np.int32([]))
    assert size == 0
    call.run("Shift", size, executor)
    assert call.library.aclrtSynchronizeDevice() == 0


X, OUT = np.zeros(4, np.int32), np.zeros(3, np.int64)
ECHO = np.zeros(2, np.int8), (1,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Shift", None, 1, X), "161001 aclnnShift: x is NULL"),
        (("Echo", ECHO[0], None, OUT), "161001 aclnnEcho: axes is NULL"),
        (("Shift", X, 1, OUT), r"(?s)161002 .*x: INT32, out: INT64.*\n  INT8, INT8"),
        (
            ("Shift", X, 1, X[:3]),
            r"161002 .*out has the shape \[3\], and the operator infers \[4\]",
        ),
        (("Shift", X[::2], 1, X[:2]), r"161002 .*x has the strides \[2\], and is not contiguous"),
        (("Shift", X, -1, X), "561002 aclnnShift: its tiling function has failed"),
        (("Echo", *ECHO, np.zeros(3, np.int32)), "161002 .*out is INT32, and the operator infers"),
        (("EchoV1", *ECHO, 13, 0.0, None, b"", True, OUT), "161002 aclnnEcho: n is 13."),
        (("Echo", ECHO[0], (2**40,), OUT), "161002 .*b does not fit the kernel's int32"),
        (("Echo", ECHO[0], (2**62, 2**62), OUT), "161002 .*overflows 64 bits"),
        (("EchoTensor", ECHO[0], OUT, OUT), "161002 .*values of axes are on the device"),
    ],
)
def test_a_wrong_argument_has_its_status_and_a_message(call, arguments, message):
    with pytest.raises(Refusal, match=message):
        call.prepare(*arguments)


def test_an_executor_runs_once_unless_it_is_repeatable(call):
    size, executor = call.prepare("Shift", X, 1, X.copy())
    with pytest.raises(Refusal, match=r"161002 .*Pass the 32 that GetWorkspaceSize gave"):
        call.run("Shift", size - 1, executor)
    call.run("Shift", size, executor)
    with pytest.raises(Refusal, match=r"161002 .*the executor has run"):
        call.run("Shift", size, executor)
    size, executor = call.prepare("Shift", X, 1, X.copy())
    call.check(call.library.aclSetAclOpExecutorRepeatable(executor))
    for _ in range(2):
        call.run("Shift", size, executor)
    assert call.library.aclDestroyAclOpExecutor(executor) == 0
