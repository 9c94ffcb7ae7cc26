"""Bad command lines, bad sources and bad launches: each error names its place and its cure."""

import re
from pathlib import Path

import pytest

KERNEL = '#include "kernel_operator.h"\n__global__ void k(int n) {}\n'


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("k.asc --npu-arc=dav-2201", "unknown flag --npu-arc=dav-2201. Did you mean --npu-arch?"),
        ("k.asc --zzz", "unknown flag --zzz. `asc-cc --help` lists the flags."),
        ("k.asc --npu-arch=dav-9", "no architecture 'dav-9'. Give --npu-arch dav-2002, dav-2201"),
        ("k.asc --npu-soc=Ascend1", "--npu-soc: "),
        ("k.asc --enable-simt", "only the 950 has SIMT"),
        ("k.asc --cce-auto-sync=maybe", "Give it on or off"),
        ("k.asc -std=c++14", "do not build with -std=c++14. Give -std=c++17"),
        ("k.asc -o", "-o is the last word"),
        ("-x rust k.asc", "-x rust is no known language"),
        ("-c", "no source is given"),
        ("absent.asc", "there is no file 'absent.asc'"),
        ("host.h", "the name 'host.h' does not tell its language"),
        ("-c k.asc k.asc -o k.o", "-o names one file, but -c makes one for each of 2"),
        ("k.asc -o ./k.asc", "-o would overwrite k.asc"),
        ("@absent", "cannot read the arguments in @absent"),
        ("@loop", "@loop names itself"),
    ],
)
def test_a_bad_command_line_is_named(project, words, message):
    project.write("k.asc", KERNEL)
    project.write("loop", "-c @loop")
    errors = project.refusal(*words.split())
    assert errors.startswith("asc-cc: error: ")
    assert message in errors
    assert Path("k.asc").read_text() == KERNEL


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("void f() { k<<<1, 0(3); }", "this launch has no `>>>`"),
        ("void f() { k<<<1>>(3); }", "this launch has no `>>>`"),
        ("void f() { k<<<1>>>; }", "no arguments follow"),
        ("void f() { k<<<>>>(3); }", "gives no number of blocks"),
        ("void f() { k<<<1, 0, 0, 0>>>(3); }", "has 4 items"),
        ("void f() { <<<1>>>(3); }", "follows no kernel's name"),
        ("void f() { k<<<1>>>(3; }", "this `(` is never closed"),
        ("void g() {} void f() { g<<<1>>>(); }", "`g` is launched, but it is no kernel"),
        ("__global__ int j() { return 1; }", "the kernel `j` must return void"),
        ("__global__ __cube__ __vector__ void j() {}", "is `__cube__` and `__vector__`"),
        ("__global__ __mix__ void j() {}", "`__mix__` needs its arguments"),
        ("__global__ __aicpu__ void j() {}", "does not execute `__aicpu__` kernels"),
        ("__global__ void j() {", "this `{` is never closed"),
    ],
)
def test_a_malformed_kernel_or_launch_is_named_with_its_line(project, line, message):
    project.write("bad header.h", f"{KERNEL}\n{line}\n")
    project.write("k.asc", '#include "bad header.h"\n')
    project.write("k.o", "the last good build")
    first, shown = project.refusal("-c", "k.asc").splitlines()
    assert first.startswith("bad header.h:4: error: ")
    assert message in first
    assert shown == f"    4 | {line}"
    assert Path("k.o").read_text() == "the last good build"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("void f() { k<<<1>>>(1, 2); }", r"k\.asc:3:\d+: error: too many arguments"),
        ("__global__ __mix__(2, 1) void j() {}", r"(?s)k\.asc:3:.*no chip has this __mix__"),
        ("void f() { AscendC::Hccl<>().Finalize(); }", r"k\.asc:3: error: .*execute .*Hccl"),
        ("#ifdef __DAV_C220_VEC__\n#endif", r"(?s)k\.asc:3:.*Write `if ASCEND_IS_AIC`"),
        ("AscendC::Reg::RegTensor<half> r;", r"k\.asc:3: error: only the 950 has the register"),
        ("int f() { return threadIdx.x; }", r"k\.asc:3: error: only the 950 has the SIMT"),
        ("auto f = aclrtLaunchHostFunc;", r"k\.asc:3: error: .*ACL has no `aclrtLaunchHostFunc`"),
    ],
)
def test_what_the_model_lacks_is_named_with_its_line(project, line, message):
    project.write("k.asc", f"{KERNEL}{line}\n")
    assert re.search(message, project.refusal("-c", "k.asc"))
    assert not Path("k.o").exists()


def test_a_header_that_the_compiler_would_misread_is_refused(project):
    project.write("gbk.h", "\n// 乗\nint lost;\nint kept;\n".encode("gbk"))
    project.write("k.asc", '#include "gbk.h"\n')
    assert project.refusal("-c", "k.asc").startswith("gbk.h:2: error: this header is not UTF-8")


def test_a_bad_launch_is_named_when_it_runs(project):
    project.build(
        """__global__ void k() {}
        __global__ void nested() { k<<<1>>>(); }
        int main(int, char** words) {
            void (*plain)() = [] {};
            aclrtStream stale;
            aclrtCreateStream(&stale), aclrtDestroyStream(stale);
            if (*words[1] == 'b') k<<<0>>>();
            if (*words[1] == 'u') k<<<1, 1 << 20>>>();
            if (*words[1] == 's') k<<<1, 0, stale>>>();
            if (*words[1] == 'p') plain<<<1>>>();
            if (*words[1] == 'c') k();
            if (*words[1] == 'n') nested<<<1>>>();
            return aclrtSynchronizeDevice() != ACL_SUCCESS;
        }"""
    )
    for case, line, message in [
        ("blocks", 7, "1 to 65535 blocks, and this one has 0"),
        ("ub", 8, "does not fit UB"),
        ("stream", 9, "the launch is refused"),
        ("plain", 10, "no kernel. Declare it `__global__`"),
        ("call", 1, "is called as a function"),
        ("nested", 2, "device code launches a kernel"),
    ]:
        result = project.run("./a.out", case)
        assert result.returncode == 1
        assert result.stderr.startswith(f"main.asc:{line}: error: ")
        assert message in result.stderr


def test_a_pointer_into_a_cores_memory_is_named_when_it_is_followed(project):
    project.build(
        """__global__ void k() {
            AscendC::LocalTensor<int> tile(AscendC::TPosition::VECCALC, 64, 8);
            *(volatile __ubuf__ int*)tile.GetPhyAddr() = 1;
        }
        int main() { k<<<1>>>(); return aclrtSynchronizeDevice() != ACL_SUCCESS; }"""
    )
    result = project.run()
    assert result.returncode != 0
    assert result.stderr.startswith("main.asc:1: error: ")
    assert "GetValue" in result.stderr
