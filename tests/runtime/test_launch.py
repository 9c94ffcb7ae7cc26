"""Launching hand-written Ascend C: arrays, scalars, output, threads, forks and interrupts."""

import functools
import os
import signal
import struct
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest

from asc_runtime.abi import Address, Layout, Record, Scalar
from asc_runtime.arrays import array_dtype
from asc_runtime.diagnostics import CheckLevel, KernelError, KernelWarning
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, ToolchainError, build_kernel

SOURCE = r"""#include "kernel_operator.h"
using namespace AscendC;
struct Pair { int16_t a; float b; };

extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y, int32_t bytes) {
    GlobalTensor<uint8_t> from, to;
    from.SetGlobalBuffer(x + GetBlockIdx() * bytes);
    to.SetGlobalBuffer(y + GetBlockIdx() * bytes);
    LocalTensor<uint8_t> tile(TPosition::VECIN, 0, bytes);
    DataCopy(tile, from, bytes);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, tile, bytes);
}
extern "C" __global__ __aicore__ void show(bool a, int64_t b, half c, bfloat16_t d, Pair e,
                                           uint8_t f) {
    AscendC::printf("%d: %d %d %.1f %.1f %d %.2f %x %s%%\n",
                    GetBlockIdx(), a, b, c, d, e.a, e.b, f, "ok");
}
extern "C" __global__ __aicore__ void spin(int32_t n) {
    while (n > 0) {}
}
extern "C" __global__ __aicore__ void divide(__gm__ int32_t* x) {
    x[0] = x[0] / x[1];
}
"""

PARAMETERS = {
    "copy": [Address("x", "uint8"), Address("y", "uint8"), Scalar("bytes", "int32")],
    "show": [
        Scalar("a", "bool"),
        Scalar("b", "int64"),
        Scalar("c", "float16"),
        Scalar("d", "bfloat16"),
        Record("e", 8, 4),
        Scalar("f", "uint8"),
    ],
    "spin": [Scalar("n", "int32")],
    "divide": [Address("x", "int32")],
}


@functools.cache
def binary():
    return build_kernel(SOURCE, list(PARAMETERS), BuildOptions(soc="Ascend910B1"))


def launch(name, *args, blocks=1, check=CheckLevel.ERROR):
    # `divide` follows a raw pointer.
    language = "c++" if name == "divide" else "python"
    kernel = LoadedKernel(binary(), name, PARAMETERS[name], source=SOURCE, language=language)
    kernel.launch(blocks, None, args, check)


class DlpackOnly:
    def __init__(self, array):
        self._array = array

    def __dlpack__(self, **options):
        return self._array.__dlpack__(**options)


def copies_rightly(blocks=64):
    x = np.arange(blocks * 8192, dtype=np.float32)
    y = np.zeros_like(x)
    launch("copy", x, y, 8192 * 4, blocks=blocks)
    return np.array_equal(x, y)


@pytest.mark.parametrize("dtype", [np.float32, np.int64, np.bool_, ml_dtypes.bfloat16])
def test_numpy_arrays_are_used_in_place(dtype):
    x = (np.arange(128) % 3).astype(dtype)
    y = np.zeros_like(x)
    launch("copy", x, y, x.nbytes // 4, blocks=4)
    assert np.array_equal(x, y)
    assert array_dtype(x) == np.dtype(dtype).name


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "bool"])
def test_torch_tensors_are_used_in_place(dtype):
    torch = pytest.importorskip("torch")
    x = (torch.arange(96) % 3).to(getattr(torch, dtype))[32:]
    y = torch.zeros_like(x)
    launch("copy", x, y, x.nbytes)
    assert torch.equal(x, y)
    assert array_dtype(x) == dtype
    with pytest.raises(ValueError, match=r"x\.contiguous\(\)"):
        launch("copy", x[::2], y, 32)


def test_any_dlpack_array_is_used_in_place():
    x, y = np.arange(32, dtype=np.uint16), np.zeros(32, np.uint16)
    launch("copy", DlpackOnly(x), DlpackOnly(y), 64)
    assert np.array_equal(x, y)
    assert array_dtype(DlpackOnly(x)) == "uint16"
    assert array_dtype([1, 2]) is None


def test_a_foreign_byte_order_is_not_taken_for_the_native_one():
    assert array_dtype(np.zeros(1, np.float32)) == "float32"
    assert array_dtype(np.zeros(1, np.dtype(np.float32).newbyteorder())) != "float32"


@pytest.mark.parametrize("wrap", [lambda array: array, DlpackOnly])
def test_a_transposed_array_is_refused(wrap):
    x = np.zeros((8, 8), np.float32)
    with pytest.raises(ValueError, match="'y' is not contiguous"):
        launch("copy", x, wrap(x.copy().T), 256)


@pytest.mark.parametrize("wrap", [lambda array: array, DlpackOnly])
def test_a_read_only_array_is_read_but_never_written(wrap):
    frozen, other = np.ones(8, np.float32), np.zeros(8, np.float32)
    frozen.flags.writeable = False
    with pytest.raises(KernelError, match=r"`y`.*read-only"):
        launch("copy", other, wrap(frozen), 32, check=CheckLevel.OFF)
    launch("copy", wrap(frozen), other, 32)
    assert (other == 1).all()


def test_an_overrun_never_reaches_the_neighbouring_array():
    both = np.full(32, 7, np.float32)
    with pytest.warns(KernelWarning, match="stray bytes are dropped"):
        launch("copy", both[16:], both[:8], 64, check=CheckLevel.WARN)
    launch("copy", np.ones(8, np.float32), both[:12], 64, check=CheckLevel.OFF)
    assert both.tolist() == [1] * 8 + [0] * 4 + [7] * 20


def test_each_argument_is_aligned_to_at_least_four_bytes():
    packed = Layout("show", PARAMETERS["show"]).pack([True, 2, 1.0, 1.0, b"recorded", 7])
    assert packed == struct.pack("=B7xqH2xH2x8sB", 1, 2, 0x3C00, 0x3F80, b"recorded", 7)


def test_scalars_arrive_whole_and_output_is_in_block_order(capsys):
    launch("show", True, -(2**40), 1.5, -2.5, struct.pack("hf", -3, 0.25), 255, blocks=100)
    lines = [f"{block}: 1 -1099511627776 1.5 -2.5 -3 0.25 ff ok%" for block in range(100)]
    assert capsys.readouterr().out.splitlines() == lines


@pytest.mark.parametrize(
    ("args", "blocks", "error", "message"),
    [
        ((2**31,), 1, OverflowError, r"'n' of spin is 2147483648.*asc\.int64"),
        ((0.5,), 1, TypeError, "'n' of spin is a float"),
        ((), 1, TypeError, r"takes 1 arguments \(n\)"),
        ((0,), 0, ValueError, "1 to 65535"),
        ((0,), 65536, ValueError, "1 to 65535"),
    ],
)
def test_a_bad_launch_names_its_cause(args, blocks, error, message):
    with pytest.raises(error, match=message):
        launch("spin", *args, blocks=blocks)


def test_a_bad_thread_count_is_named(monkeypatch):
    monkeypatch.setenv("ASC_NUM_THREADS", "many")
    with pytest.raises(ValueError, match="ASC_NUM_THREADS is 'many'"):
        launch("spin", 0)


@pytest.mark.parametrize("cut", [0, 100, -100])
def test_a_truncated_binary_is_refused(cut):
    with pytest.raises(ValueError, match="not a whole ELF file"):
        LoadedKernel(binary()[:cut], "spin", PARAMETERS["spin"])


def test_a_fault_in_cpp_names_its_line_and_leaves_the_next_launch_sound():
    with pytest.raises(KernelError, match="division by zero") as caught:
        launch("divide", np.array([7, 0], np.int32), check=CheckLevel.OFF)
    assert caught.value.kind == "arithmetic"
    assert caught.value.lines[0].text.strip() == "x[0] = x[0] / x[1];"
    x = np.array([7, 2], np.int32)
    launch("divide", x)
    assert x[0] == 3


def test_threads_launch_at_once():
    binary()
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(copies_rightly, [64] * 16))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_launches(monkeypatch):
    monkeypatch.setenv("ASC_NUM_THREADS", "4")
    assert copies_rightly()
    child = os.fork()
    if child == 0:
        try:
            os._exit(0 if copies_rightly() else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def spin_until_interrupted():
    binary()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the launch lets go of the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        launch("spin", 1, blocks=100)
    assert copies_rightly()


def test_ctrl_c_stops_a_spinning_kernel():
    script = f"import runpy; runpy.run_path({__file__!r})['spin_until_interrupted']()"
    assert subprocess.run([sys.executable, "-c", script], timeout=120, check=False).returncode == 0


def test_an_unknown_element_type_is_refused_when_the_kernel_is_built():
    source = """#include "kernel_operator.h"
    extern "C" __global__ __aicore__ void kernel() { AscendC::SetAtomicAdd<long double>(); }
    """
    with pytest.raises(ToolchainError, match="does not know this element type"):
        build_kernel(source, ["kernel"], BuildOptions(soc="Ascend910B1"))
