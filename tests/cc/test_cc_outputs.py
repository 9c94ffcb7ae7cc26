"""What `asc-cc` makes: programs, objects, libraries and dependency files."""

import ctypes
import shutil
from pathlib import Path

import pytest

FILL = """#include "kernel_operator.h"
#include "step.h"
extern __aicore__ int scaled(int value);
__global__ __vector__ void fill(__gm__ int* x) { x[block_idx * 16] = scaled(block_idx + STEP); }
extern "C" void launch_fill(int* x) { fill<<<2, nullptr, nullptr>>>(x); }
"""
SCALE = '#include "kernel_operator.h"\n__aicore__ int scaled(int value) { return value * BY; }\n'
MAIN = """#include "host.h"
extern "C" void launch_fill(int* x);
int main() { DeviceArray<int, 17> x; launch_fill(x.data); return x.print(); }
"""
FILLED = [30, *[0] * 15, 40]


@pytest.fixture
def parts(project):
    for name, text in {"fill.asc": FILL, "scale.asc": SCALE, "main.cpp": MAIN}.items():
        project.write(name, text)
    project.write("my include/step.h", "#define STEP 3\n")
    return project


def test_device_functions_of_another_source_need_dc(parts):
    errors = parts.refusal("fill.asc", "scale.asc", "main.cpp", "-Imy include", "-DBY=10")
    assert "only if both are built with -dc" in errors


TWIN = """#include "kernel_operator.h"
__aicore__ int plain() { return NUMBER; }
namespace inner {
template <typename T> __aicore__ inline T generic();
template <typename T> __aicore__ inline T generic() { return NUMBER; }
template <> __aicore__ inline int generic<int>() { return NUMBER; }
}
using inner::generic;
__host__ __aicore__ inline int both() { return 0; }
extern "C" { __aicore__ inline int in_c() { return 0; } }
class Kernel {
public:
    __aicore__ inline int run();
    template <typename T = int> __aicore__ inline T operator()() { return NUMBER; }
    AscendC::GlobalTensor<int> tensor;
    int member = NUMBER;
};
__aicore__ inline int Kernel::run() { return NUMBER + [] __aicore__ () { return 0; }(); }
static __global__ __vector__ void put(__gm__ int* x) {
    Kernel kernel;
    *x = plain() + generic<long>() + generic<int>() + kernel.run() + kernel() + kernel.member;
    *x += both() + in_c();
}
void launch_NUMBER(int* x) { put<<<1>>>(x); }
"""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_each_source_keeps_its_own_device_code(project, monkeypatch, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    monkeypatch.setenv("ASC_CXX", compiler)
    for number in ("1", "10"):
        project.write(f"twin{number}.asc", TWIN.replace("NUMBER", number))
    project.write(
        "main.cpp",
        """#include "host.h"
        void launch_1(int*), launch_10(int*);
        int main() {
            DeviceArray<int, 2> x;
            launch_1(x.data), launch_10(x.data + 1);
            return x.print();
        }""",
    )
    project.cc("twin1.asc", "twin10.asc", "main.cpp", "--npu-arch=dav-2201", "-lascendcl", "-lm")
    assert project.numbers() == [6, 60]


def test_objects_are_linked_into_every_kind_of_library(parts):
    parts.cc("-dc", "-fPIC", "fill.asc", "scale.asc", "-Imy include", "-D", "BY=10")
    parts.cc("-c", "main.cpp")
    for flag, library in (("-shared", "./libfill.so"), ("-lib", "libfill.a"), ("-r", "both.o")):
        parts.cc(flag, "fill.o", "scale.o", "-o", library)
        parts.cc("main.o", library, "-o", "program")
        assert parts.numbers("./program") == FILLED

    library, x = ctypes.CDLL(str(Path("libfill.so").absolute())), ctypes.POINTER(ctypes.c_int)()
    assert library.aclrtMalloc(ctypes.byref(x), ctypes.c_size_t(68), 0) == 0
    library.launch_fill(x)
    assert (library.aclrtSynchronizeDevice(), x[0], x[16]) == (0, 30, 40)
    assert library.aclrtFree(x) == 0


@pytest.mark.parametrize(
    ("flags", "file", "target", "has_model"),
    [
        (["-MD"], "out.d", "out.o", True),
        (["-MMD", "-MF", "rules"], "rules", "out.o", False),
        (["-MD", "-MT", "goal", "-MFrules"], "rules", "goal", True),
    ],
)
def test_a_dependency_file_names_the_source_and_its_headers(parts, flags, file, target, has_model):
    parts.cc("-c", "-x", "asc", "fill.asc", "-Imy include", "-o", "out.o", *flags)
    rules = Path(file).read_text()
    assert rules.startswith(f"{target}: fill.asc ")
    assert "my\\ include/step.h" in rules
    assert ("kernel_operator.h" in rules) == has_model


@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_the_linker_may_be_chosen(project, linker):
    if not shutil.which(f"ld.{linker}"):
        pytest.skip(f"needs ld.{linker}")
    text = """template <typename T> __global__ void put(__gm__ T* x) { *x = 3; }
        int main() { DeviceArray<int, 1> x; put<<<1>>>(x.data); return x.print(); }"""
    assert project.build(text, f"-fuse-ld={linker}").numbers() == [3]


def test_a_source_may_be_cpp20(project):
    text = """consteval int three() { return 3; }
        __global__ void put(__gm__ int* x) { *x = three(); }
        int main() { DeviceArray<int, 1> x; put<<<1>>>(x.data); return x.print(); }"""
    assert project.build(text, "-std=c++20").numbers() == [3]
