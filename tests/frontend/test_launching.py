"""What a launch takes, and what it refuses."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
from kernel_parts import view

import asc
from asc import acl
from asc.lib import runtime
from asc.runtime import config


@asc.jit
def copy_one(target: asc.GlobalAddress, source: asc.GlobalAddress, index: int = 0):
    view(target).set_value(index, view(source).get_value(index))


@asc.jit
def store(out: asc.GlobalAddress, value):
    view(out).set_value(asc.get_block_idx() * 16, value)


@asc.jit
def move_one(target: asc.GlobalTensor, source: "asc.GlobalTensor", at: int):
    target[at:].set_value(0, source.get_value(1))


def test_an_array_is_a_tensor_where_its_parameter_is_annotated_as_one():
    target, source = np.zeros(4, np.float32), np.float32([5, 7])
    move_one[1](target, source, 2)
    assert target.tolist() == [0, 0, 7, 0]
    assert "target_gm.SetGlobalBuffer(target);" in move_one.emit(target, source, 2)
    with pytest.raises(asc.KernelError, match="of the argument `target`"):
        move_one[1](target, source, 4, check="error")
    with pytest.raises(TypeError, match="'source' must be an array or a tensor, not int"):
        move_one[1](target, 3, 2)


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


@pytest.mark.parametrize(
    "dtype", [np.bool_, np.uint8, np.int64, np.float16, ml_dtypes.bfloat16, np.float64]
)
def test_numpy_arrays(dtype):
    target, source = np.zeros(2, dtype), np.array([0, 1], dtype)
    copy_one[1, runtime.current_stream()](target, source, index=1)
    assert target.tolist() == source.tolist()


def test_torch_tensors_and_dlpack_arrays():
    torch = pytest.importorskip("torch")
    for dtype in (torch.bfloat16, torch.bool):
        target = torch.zeros(2, dtype=dtype)
        copy_one[1](target, torch.ones(2, dtype=dtype))
        assert target.tolist() == [1, 0]
    array = np.zeros(1, np.int64)
    copy_one[1](OnlyDLPack(array), OnlyDLPack(torch.tensor([5])))
    assert array[0] == 5


def test_a_number_takes_its_annotated_width_but_never_loses_its_value(capsys):
    @asc.jit
    def kernel(a: int, b: asc.int64, c: float, d: int, e: bool):
        print(a, b, c, d, e)

    kernel[1](np.int64(-1), 2**40, 2, 2.5, np.True_)
    assert capsys.readouterr().out == f"-1 {2**40} 2.000000 2.500000 True\n"
    with pytest.raises(OverflowError, match=r"'a' of kernel is 2147483648.*asc\.int64"):
        kernel[1](2**31, 0, 0, 0, False)


ARRAY = np.zeros(32, np.int32)


@pytest.mark.parametrize(
    ("launch", "error", "message"),
    [
        (lambda: copy_one[1](ARRAY[::2], ARRAY), ValueError, "'target' is not contiguous"),
        (lambda: copy_one[1](ARRAY.reshape(4, 8).T, ARRAY), ValueError, "not contiguous"),
        (lambda: copy_one[1]([1], ARRAY), TypeError, "'target' must be an array"),
        (lambda: copy_one[1](ARRAY, 3), TypeError, "'source' must be an array"),
        (lambda: copy_one[1](ARRAY, ARRAY, "1"), TypeError, "'index' must be a number"),
        (lambda: copy_one[1](ARRAY, ARRAY, ARRAY), TypeError, "'index' must be a number"),
        (lambda: copy_one[1](ARRAY.astype(">i4"), ARRAY), TypeError, "holds >i4"),
        (lambda: copy_one[1](ARRAY), TypeError, "missing a required argument: 'source'"),
        (lambda: copy_one[1](ARRAY, ARRAY, chek="off"), TypeError, "chek"),
        (lambda: copy_one[1](ARRAY, ARRAY, check="on"), ValueError, "check='on'"),
        (lambda: copy_one[0](ARRAY, ARRAY), ValueError, "1 to 65535"),
        (lambda: copy_one[1.5](ARRAY, ARRAY), TypeError, r"copy_one\[blocks\]"),
        (lambda: asc.jit(chek="off")(lambda: None), TypeError, "not an option"),
        (lambda: asc.jit(soc="Z80")(lambda: None), ValueError, "Ascend910B1"),
        (lambda: asc.jit(print), TypeError, "takes a function"),
        (lambda: config.set_platform("NPU"), acl.LibraryError, "An NPU needs CANN"),
    ],
)
def test_a_wrong_launch(launch, error, message):
    with pytest.raises(error, match=message):
        launch()


def test_a_read_only_array_is_read_and_never_written():
    frozen, target = np.ones(1, np.int32), np.zeros(1, np.int32)
    frozen.flags.writeable = False
    copy_one[1](target, frozen)
    with pytest.raises(asc.KernelError, match="read-only"):
        store[1](frozen, 9, check="off")
    assert (target[0], frozen[0]) == (1, 1)


def test_set_platform_chooses_the_chip(monkeypatch):
    monkeypatch.setattr(config, "_choice", None)
    kernel = asc.jit(lambda: asc.set_atomic_max(asc.float32))
    assert "SetAtomicMax<float>()" in kernel.emit()
    config.set_platform(config.Backend.Model, config.Platform.Ascend310P3)
    assert runtime.current_platform() == "Ascend310P3"
    with pytest.raises(asc.CompileError, match="the 310P does not have this"):
        kernel.emit()


def test_the_dump_folder_gets_the_source_and_the_ir(monkeypatch, tmp_path):
    monkeypatch.setenv("PYASC_DUMP_PATH", str(tmp_path / "new"))

    @asc.jit
    def dumped():
        asc.reset_mask()

    dumped[1]()
    texts = {path.suffix: path.read_text() for path in tmp_path.glob("new/dumped-*")}
    assert texts == {".cpp": dumped.emit(), ".mlir": dumped.ir()}


def test_threads_compile_and_launch_at_once():
    def work(number):
        out = np.zeros(64, np.int32)
        for _ in range(20):
            store[4](out, asc.ConstExpr(number % 3))
        return out[::16].tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(6))) == [[number % 3] * 4 for number in range(6)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_of_fork_compiles_and_launches():
    out = np.zeros(64, np.int32)
    store[4](out, 1)
    if (child := os.fork()) == 0:
        try:
            store[4](out, asc.ConstExpr(7))
        finally:
            os._exit(int(out.sum()))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 28


def test_ctrl_c_stops_a_kernel_that_spins(tmp_path):
    script = tmp_path / "spin.py"
    script.write_text("""
import signal, threading
import asc

@asc.jit
def spin(n: int):
    while n:
        pass

signal.signal(signal.SIGINT, signal.default_int_handler)
spin[4](0)
threading.Timer(0.2, print, ["spinning"], {"flush": True}).start()
try:
    spin[4](1)
except KeyboardInterrupt:
    spin[4](0)
    print("stopped")
""")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "spinning\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "stopped\n"
        finally:
            process.kill()


def test_importing_asc_imports_nothing_heavy():
    heavy = ("xdsl", "numpy", "torch", "yaml", "jinja2", "pydantic")
    code = f"import sys, asc; asc.jit, asc.add; print([m for m in {heavy} if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize("dtype", [asc.int4, asc.float8_e4m3fn, asc.void])
def test_a_number_of_a_dtype_that_no_launch_passes_is_refused(dtype):
    @asc.jit
    def kernel(x: dtype):
        pass

    with pytest.raises(TypeError, match=f"'x' cannot be a {dtype}"):
        kernel[1](1)
