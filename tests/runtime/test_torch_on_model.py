"""`asc.torch.load` builds for the model, where launches reach CPU tensors and report in Python."""

import concurrent.futures
import ctypes
import gc
import signal

import numpy as np
import pytest

import asc
import asc.torch
from asc.toolchain import ToolchainError
from asc_runtime.acl.library import model_library

torch = pytest.importorskip("torch")

# PyTorch's headers are slow to compile, so this module takes bare addresses.
SOURCE = """#include <Python.h>
#include <exception>
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void copy(__gm__ float* from, __gm__ float* to, int count, int mode) {
    GlobalTensor<float> source, target;
    source.SetGlobalBuffer(mode == 'T' ? *(__gm__ float**)from : from);
    target.SetGlobalBuffer(to);
    for (int i = 0; i < count; ++i) target.SetValue(i, source.GetValue(i) * FACTOR);
    if (mode == 'P') AscendC::printf("copied %d\\n", count);
    if (mode == 'D') WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    for (volatile int forever = mode == 'F'; forever;) {}
}
static PyObject* launch(PyObject*, PyObject* arguments) try {
    unsigned long long from, to;
    int count, mode, blocks;
    if (!PyArg_ParseTuple(arguments, "KKiCi", &from, &to, &count, &mode, &blocks)) return nullptr;
    copy<<<blocks, nullptr, nullptr>>>((float*)from, (float*)to, count, mode);
    Py_RETURN_NONE;
} catch (const std::exception& error) {
    return PyErr_Format(PyExc_RuntimeError, "%s", error.what());
}
static PyMethodDef methods[] = {{"launch", launch, METH_VARARGS}, {}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "copies", nullptr, -1, methods};
#define INIT(name) PyInit_##name
#define INIT_OF(name) INIT(name)
PyMODINIT_FUNC INIT_OF(TORCH_EXTENSION_NAME)() { return PyModule_Create(&module); }
"""
OLDER = torch.arange(4.0)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    (source := folder / "copy.asc").write_text(SOURCE)

    def load(factor=2, **options):
        options |= {"extra_asc_cflags": [f"-DFACTOR={factor}"], "backend": "model"}
        return asc.torch.load("copies", source, build_directory=folder, **options)

    return load


@pytest.fixture(scope="module")
def module(load):
    return load()


@pytest.fixture(autouse=True)
def _warn(monkeypatch):
    monkeypatch.setenv("ASC_CHECK", "warn")


def copy(module, source, target=None, count=4, mode="-", blocks=1):
    target = torch.zeros(4) if target is None else target
    module.launch(source.data_ptr(), target.data_ptr(), count, mode, blocks)
    return target.tolist()


def test_every_kind_of_cpu_tensor_is_reached(module, tmp_path):
    np.arange(4, dtype=np.float32).tofile(tmp_path / "data")
    with torch._subclasses.FakeTensorMode():
        bystanders = [torch.ones(2)]
    bystanders += [torch.ones(2, device="meta"), torch.ones(2, 2).to_mkldnn()]
    for source in (
        OLDER,
        torch.arange(4.0),
        torch.arange(-3.0, 9.0)[3:],
        torch.arange(4.0).share_memory_(),
        torch.from_numpy(np.arange(4, dtype=np.float32)),
        torch.from_file(str(tmp_path / "data"), size=4),
        torch.nn.Parameter(torch.arange(4.0)),
    ):
        assert copy(module, source) == [0, 2, 4, 6]


def test_a_table_of_addresses_is_followed(module):
    source = torch.arange(4.0)
    assert copy(module, torch.tensor([source.data_ptr()]), mode="T") == [0, 2, 4, 6]


def test_a_table_in_device_memory_is_followed(module):
    model, source, target = model_library(), torch.arange(4.0), torch.zeros(4)
    table = model.call("aclrtMalloc", 8, 0)
    ctypes.c_size_t.from_address(table).value = source.data_ptr()
    module.launch(table, target.data_ptr(), 4, "T", 1)
    model.call("aclrtFree", table)
    assert target.tolist() == [0, 2, 4, 6]


def test_an_old_tensor_over_foreign_memory_is_found(module):
    source = torch.from_numpy(np.arange(4, dtype=np.float32))
    gc.collect(1)
    assert copy(module, source) == [0, 2, 4, 6]


def test_memory_that_is_no_tensors_is_out_of_bounds(module):
    memory = np.zeros(4, np.float32)
    with pytest.warns(asc.KernelWarning, match="out-of-bounds"):
        module.launch(OLDER.data_ptr(), memory.ctypes.data, 4, "-", 1)
    assert not memory.any()


def test_a_launch_from_another_thread(module):
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda value: copy(module, torch.full([4], value)), [1.0, 2.0])
    assert [*results] == [[2] * 4, [4] * 4]


def test_an_overrun_names_its_line_and_harms_nothing(module, monkeypatch):
    memory = np.zeros(8, np.float32)
    target = torch.from_numpy(memory[:4])
    with pytest.warns(asc.KernelWarning, match=r"(?s)out-of-bounds.*16 bytes.*copy\.asc:9\n.*Set"):
        copy(module, torch.ones(8), target, count=8)
    assert memory.tolist() == [2] * 4 + [0] * 4
    monkeypatch.setenv("ASC_CHECK", "error")
    with pytest.raises(RuntimeError, match="out-of-bounds"):
        copy(module, torch.ones(8), target, count=8)
    monkeypatch.setenv("ASC_CHECK", "off")
    assert copy(module, torch.ones(8), count=8) == [2] * 4


def test_a_fault_or_a_refusal_raises_and_the_next_launch_runs(module):
    with pytest.raises(RuntimeError, match=r"(?s)sync: .*would hang.*copy\.asc:11"):
        copy(module, OLDER, mode="D")
    with pytest.raises(RuntimeError, match=r"copy\.asc:18: .*1 to 65535 blocks"):
        copy(module, OLDER, blocks=0)
    assert copy(module, OLDER) == [0, 2, 4, 6]


def test_a_kernel_prints_through_python(module, capsys):
    copy(module, OLDER, mode="P")
    assert "copied 4\n" in capsys.readouterr().out


def test_a_signal_ends_an_endless_kernel(module):
    def stop(*_):
        raise TimeoutError("it is time")

    previous = signal.signal(signal.SIGVTALRM, stop)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
        with pytest.raises(RuntimeError, match="it is time"):
            copy(module, OLDER, mode="F")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def test_loading_again_gives_the_same_module_or_a_new_version(module, load):
    assert load() is module
    assert load(is_python_module=False) == module.__file__
    assert copy(load(factor=3), OLDER) == [0, 3, 6, 9]
    assert copy(module, OLDER) == [0, 2, 4, 6]


def test_bad_input_to_load(tmp_path):
    with pytest.raises(ValueError, match=r"'\.\./ops' cannot name an extension"):
        asc.torch.load("../ops", ["a.asc"])
    with pytest.raises(TypeError, match="extra_cflags is one value"):
        asc.torch.load("ops", ["a.asc"], extra_cflags="-O2")
    with pytest.raises(ToolchainError, match=r"no source .*a\.asc"):
        asc.torch.load("ops", ["a.asc"], build_directory=tmp_path, backend="model")


def test_cpu_tensors_go_to_an_extensions_npu_kernels_and_to_nobody_elses():
    from asc_runtime.pytorch.dispatch import give_npu_kernels_to_cpu

    keys = ("PrivateUse1", "AutogradPrivateUse1")
    library = torch.library.Library("asc_dispatch", "DEF")
    for name in ("other", "own.named", "tracked"):
        library.define(f"{name}(Tensor x, *, int step=1) -> Tensor")
    library.impl("other", lambda x: x, keys[0])
    earlier = [*map(torch._C._dispatch_get_registrations_for_dispatch_key, keys)]
    library.impl("own.named", lambda x, step=1: x + step, keys[0])
    library.impl("tracked", lambda x: x * 5, keys[1])
    give_npu_kernels_to_cpu(*earlier)

    x, operators = torch.ones(1, requires_grad=True), torch.ops.asc_dispatch
    assert operators.own(x.detach(), step=2).item() == 3
    assert torch.autograd.grad(operators.tracked(x), x)[0].item() == 5
    with pytest.raises(NotImplementedError, match="'CPU' backend"):
        operators.other(x.detach())
