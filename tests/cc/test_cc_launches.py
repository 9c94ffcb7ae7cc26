"""Kernels and their launches in every layout, and the lines that reports name."""

from pathlib import Path

import pytest

HEADER = """#pragma once
#include "kernel_operator.h"
namespace ops {
template <typename T, int N, bool Small = false>
__global__ __vector__ void put(__gm__ T* x, T value = 100) { *x = value + N + Small; }
template <> __global__ __vector__ void put<int, 99>(__gm__ int* x, int) { *x = -99; }
inline void in_a_header(int* x) { put<int, 1><<<1, nullptr, nullptr>>>(x, 0); }
}
"""
LAYOUTS = r"""#include "ops.h"
template <typename T> struct Box { using type = T; static constexpr int one = 1; };
extern "C" __global__ __aicore__ void count(__gm__ int* x);
__global__ __aicore__ void twice(__gm__ int* x, float by) { *x = 2 * by; }
__global__ __aicore__ void twice(__gm__ int* x, int by) { *x = -2 * by; }
template <typename T> int operator<<(Box<T>, T);
template <typename T> struct Wide { friend int operator<<<>(Box<T>, T); };
#define LAUNCH(kernel, ...) kernel<<<1, 0, stream>>>(__VA_ARGS__)
int main() {
    DeviceArray<int, 12> array;
    int* x = array.data;
    aclrtStream stream;
    aclrtCreateStream(&stream);
    ops::in_a_header(x);
    ::ops::put<Box<Box<int>>::type::type,  // <<<
               2>
        <<<(8 >> 3), 0,
           stream>>> /* >>> */
        (x + 1, 0);
    ops::put<int, (3 > 2) + 2, 1 < 2><<<Box<Box<int>>::one>>>(x + 2, -1);
    if (x) LAUNCH(count, x + 3); else count<<<2>>>(x);
    for (int i = 4; i < 6; ++i) twice<<<1>>>(x + i, i / 2.0f);
    twice<<<1>>>(x + 6, 3), ops::put<int, 7><<<1>>>(x + 7);
    void (*table[])(int*) = {count};
    table[0]<<<1>>>(x + 8);
    (*table)<<<1>>>(x + 9);
    [&] { return ops::put<int, 99><<<1>>>(x + 10); }();
    twice<<<1>>>(x + 11, (int)sizeof "<<<1>>>(" + (int)sizeof R"(k<<<)");
#if 0
    broken<<<1(
#endif
    return array.print();
}
extern "C" __global__ __aicore__ void count(__gm__ int* x) { *x = 40 + block_num; }
"""


def test_a_launch_may_have_any_layout(project):
    project.write("ops.h", HEADER)
    assert project.build(LAYOUTS).numbers() == [1, 2, 3, 41, 4, 5, -6, 107, 41, 41, -99, -28]


def test_a_kernel_with_no_type_may_have_any_head(project):
    project.build(
        """struct Two { int value = 2; };
        template <int N = (3 > 2), int M = sizeof(int), int K = Two{}.value, bool B = N < 4>
        [[maybe_unused]] __global__ __aicore__ void first(__gm__ int* x) { *x = N + M + K + B; }
        template <int N = sizeof(short)>
        __global__ __aicore__ auto second(__gm__ int* x) noexcept -> void { *x = N; }
        int main() {
            DeviceArray<int, 2> x;
            first<<<1>>>(x.data);
            second<<<1>>>(x.data + 1);
            return x.print();
        }"""
    )
    assert project.numbers() == [8, 2]


def test_each_core_has_its_own_copy_of_the_arguments(project):
    project.build(
        """struct Tiling { int8_t small; double wide; };
        __global__ __vector__ void spread(__gm__ int* x, Tiling tiling, bool flag) {
            x += block_idx * 16;
            tiling.small += block_idx + flag;
            *x = tiling.small + tiling.wide;
        }
        int main() {
            DeviceArray<int, 33> x;
            spread<<<3>>>(x.data, {10, 100}, true);
            return x.print();
        }"""
    )
    assert project.numbers()[::16] == [111, 112, 113]


def test_qualifiers_and_the_macro_choose_the_cores(project):
    heads = ["__vector__", "__cube__", "__mix__(1, 1)", "__mix__(ONE, 2)", "", "__aicore__"]
    macros = [""] * 5 + ["KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);"]
    kernels = "".join(
        f"__global__ {head} void k{i}() {{ {macro} say(); }}\n"
        f'void run{i}() {{ k{i}<<<1>>>(); puts(""); }}\n'
        for i, (head, macro) in enumerate(zip(heads, macros, strict=True))
    )
    project.build(
        f"""constexpr int ONE = 1;
        __aicore__ void say() {{ if constexpr (ASCEND_IS_AIC) printf("c"); else printf("v"); }}
        {kernels}
        int main() {{ run0(), run1(), run2(), run3(), run4(), run5(); }}"""
    )
    assert project.run().stdout.split() == ["v", "c", "cv", "cvv", "v", "c"]


@pytest.mark.parametrize(("define", "cores"), [("", "vv"), ("#define ASCENDC_CUBE_ONLY", "c")])
def test_a_kernel_with_no_type_gets_the_cores_that_its_own_code_needs(project, define, cores):
    project.build(
        define
        + """
        #include "lib/matmul_intf.h"
        using namespace AscendC;
        using Type = MatmulType<TPosition::GM, CubeFormat::ND, float>;
        __aicore__ void say() { printf(ASCEND_IS_AIC ? "c" : "v"); }
        struct Left { TQue<TPosition::A1, 1> tiles; };
        __global__ void on_cube() { Left left; say(); }
        __global__ void on_vector() { LocalTensor<half> tile(TPosition::VECIN, 0, 16); say(); }
        __global__ void product() {
            TPipe pipe;
            Matmul<Type, Type, Type> matmul;
            REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), matmul);
            say();
        }
        int main() { on_cube<<<1>>>(), on_vector<<<1>>>(), product<<<1>>>(); }"""
    )
    assert project.run().stdout == f"cv{cores}"


RACE = """#pragma once
template <int Count>
__global__ __vector__
void racy(__gm__ float* x) {
    AscendC::GlobalTensor<float> input;
    input.SetGlobalBuffer(x);
    AscendC::LocalTensor<float> tile(AscendC::TPosition::VECIN, 0, Count);
    AscendC::DataCopy(tile, input, Count);
    AscendC::Exp(tile, tile, Count);
}
"""


def test_the_checker_names_the_lines_of_the_source(project):
    project.write("parts/racy.h", RACE)
    project.build(
        """#include "parts/racy.h"
        int main() {
            DeviceArray<float, 8> x;
            racy<8>
                <<<1,
                   0>>>(x.data);
            printf("%d", __builtin_LINE());
            return aclrtSynchronizeDevice() != ACL_SUCCESS;
        }"""
    )
    for check, status, word in (("warn", 0, "warning"), ("error", 1, "error")):
        result = project.run(check=check)
        assert (result.returncode, result.stdout) == (status, "7")
        first, second, _ = result.stderr.splitlines()
        assert f"parts/racy.h:9: {word}: race in block 0: `Exp` on pipe V reads `tile`" in first
        assert "parts/racy.h:8: note: `DataCopy` writes `tile`" in second
    assert project.run(check="off").stderr == ""


POLLING = """using namespace AscendC;
__global__ __vector__ void hand_over(__gm__ int* x) {
    if (block_idx == 0) return WriteGmByPassDCache(x, 1);
    int seen = 0;
    %s
}
int main() { DeviceArray<int, 1> x; hand_over<<<2>>>(x.data); return x.print(); }
"""


@pytest.mark.parametrize(
    ("reader", "is_wait"),
    [
        ("for (;;) {\n if (ReadGmByPassDCache(x)) break;\n }", True),
        ("do\n seen = ReadGmByPassDCache(x);\n while (!seen);", True),
        ('while (seen) { /* { */ printf("{"); }\n ReadGmByPassDCache(x);', False),
        ("// while\n for (int i = 0; i < 2; ++i) {\n ReadGmByPassDCache(x);\n }", False),
    ],
)
def test_only_a_read_in_a_loop_with_no_count_is_a_wait(project, reader, is_wait):
    result = project.build(POLLING % reader).run()
    assert (result.stdout, "cross-core-race" in result.stderr) == ("1 " * is_wait, not is_wait)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_source_may_have_another_encoding(project, encoding):
    text = """// The second byte of the last character is a backslash in GBK: 乗\r
        __global__ void put(__gm__ int* x) { *x = __LINE__; }\r
        int main() { DeviceArray<int, 1> x; put<<<1>>>(x.data); return x.print(); }"""
    assert project.build(text.encode(encoding), "-MD", "-MF", "rules").numbers() == [2]
    assert "main.asc" in Path("rules").read_text()
