"""The three checks before compiling read tokens, and need no compiler."""

import pytest
from click.testing import CliRunner

from asc import toolchain
from asc.cli import main

UB = 192 * 1024
COPY = "DataCopy(local, global, 8);"


def kernel(body, before=""):
    return f"{before}\n__global__ __aicore__ void k(GM_ADDR x, int n) {{\n{body}\n}}\n"


def found(source, soc="910B", **options):
    return [(each.check, each.is_error) for each in toolchain.validate(source, soc, **options)]


@pytest.mark.parametrize(
    "source",
    [
        "",
        "// __global__ void k() {}",
        "/* __global__ void k() {} */",
        'auto s = "__global__ void k() {}";',
        'auto s = R"x(\n__global__ void k() {})x";',
        "#if 0\n__global__ void k() {}\n#endif",
        "__global__ void k();",
        "__aicore__ inline void helper() {}",
    ],
)
def test_these_have_no_entry_point(source):
    assert found(source) == [("entry-point", True)]


def test_a_file_that_is_built_with_host_code_may_have_nothing_else():
    assert found("int main() { return launch(); }", flag_style="npu") == []


@pytest.mark.parametrize(
    "source",
    [
        "template <class T> __global__ __mix__(1, 2) void\nk(T* x) {}",
        "AICORE void from_ptoas(__gm__ float* x) {}",
        "#define KERNEL(name) __global__ void name() {}\nKERNEL(k)",
        "namespace n { __global__ __vector__ void k() {} }",
    ],
)
def test_these_have_one(source):
    assert found(source) == []


@pytest.mark.parametrize(
    "decoy", ["", "// EnQue(x);", 'printf("WaitFlag");', "PipeBarrier<PIPE_V>();"]
)
def test_a_copy_that_nothing_waits_for(decoy):
    source = kernel(f"{COPY}\n{decoy}")
    assert found(source, "310P") == [("synchronization", True)]
    assert found(source, "910B") == [("synchronization", False)]
    assert toolchain.validate(source)[0].place == "kernel.cpp:3"


@pytest.mark.parametrize(
    ("body", "before"),
    [
        (f"{COPY} queue.EnQue(local);", ""),
        (f"{COPY} PipeBarrier<PIPE_ALL>();", ""),
        (f"{COPY} wait();", "inline void wait() { WaitFlag<HardEvent::MTE2_V>(0); }"),
        ("Op op; op.Run();", f"struct Op {{ void Run() {{ {COPY} q.DeQue<half>(); }} }};"),
        (f"// {COPY}", ""),
    ],
)
def test_queues_flags_and_barriers_count(body, before):
    assert found(kernel(body, before), "310P") == []


def test_the_synchronisation_of_another_kernel_does_not_count():
    other = "__global__ void j() { PipeBarrier<PIPE_ALL>(); }"
    assert found(kernel(COPY, other), "310P") == [("synchronization", True)]


QUEUES = "TPipe p; TQue<TPosition::VECIN, 2> a; TBuf<TPosition::VECCALC> b;"
IN_A_CLASS = """
template <class T, int N> class Op {
public:
    __aicore__ inline void Init(int tile) {
        this->tile = tile;
        pipe.InitBuffer(in, N, this->tile * sizeof(T));
    }
private:
    AscendC::TPipe pipe; AscendC::TQue<AscendC::TPosition::VECIN, N> in; int tile;
};"""


@pytest.mark.parametrize(
    ("body", "before"),
    [
        (f"{QUEUES} p.InitBuffer(a, 2, {UB // 4}); p.InitBuffer(b, {UB // 2} + MORE);", ""),
        (f"{QUEUES} p.InitBuffer(a, 2, kHalf + MORE);", f"constexpr int kHalf = {UB} / 2;"),
        (f"Op<half, 2> op; op.Init({UB // 4} + MORE);", IN_A_CLASS),
        (f"LocalTensor<float> t(TPosition::VECCALC, 1024, {UB // 4 - 256} + MORE);", ""),
        ("TPipe p; TBuf<TPosition::A2> l0; p.InitBuffer(l0, 64 * 1024 + MORE);", ""),
    ],
)
def test_buffers_are_added_up_to_the_byte(body, before):
    assert found(kernel(body, before), defines=["MORE=0"]) == []
    assert found(kernel(body, before), defines=["MORE=1"]) == [("capacity", True)]


@pytest.mark.parametrize(
    "body",
    [
        f"p.InitBuffer(b, {UB}); p.InitBuffer(a, 2, n);",
        f"if (n) p.InitBuffer(b, {UB}); else p.InitBuffer(a, 1, {UB});",
        f"p.InitBuffer(b, {UB}); p.Reset(); p.InitBuffer(a, 1, {UB});",
        f"p.InitBuffer(b, {UB}); TBuf<TPosition::A1> l1; p.InitBuffer(l1, {UB});",
        f"// p.InitBuffer(b, {2 * UB});",
    ],
)
def test_what_may_fit_is_let_through(body):
    assert found(kernel(f"{QUEUES} {body}")) == []


def test_capacity_is_the_chips_and_each_buffer_is_listed():
    source = kernel(f"{QUEUES}\np.InitBuffer(a, 2, 65536);\np.InitBuffer(b, 100000);")
    assert found(source, "310P") == []
    [problem] = toolchain.validate(source, "910B")
    assert "take 231072 bytes of UB" in problem.message
    assert problem.message.endswith("kernel.cpp:4: 131072 bytes\n  kernel.cpp:5: 100000 bytes")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\n"), ("gbk", "\r\n")])
def test_the_command_reads_files_and_headers_as_people_save_them(
    no_cann, tmp_path, encoding, newline
):
    # In GBK, the second byte of the last character is a backslash.
    (tmp_path / "头 文件.h").write_text(
        f"// 乗\n#define SIZE {UB + 32}\n", encoding, newline=newline
    )
    path = tmp_path / "我的 kernel.asc"
    text = kernel(f"{QUEUES} p.InitBuffer(b, SIZE);", '#include "头 文件.h" // 乗')
    path.write_text(text, encoding, newline=newline)
    result = CliRunner().invoke(main, ["compile", str(path), "--validate-only", "--soc=910B"])
    assert (result.exit_code, result.stderr.partition(" error")[0]) == (1, f"{path}:3:")
    result = CliRunner().invoke(main, ["compile", str(path), "--validate-only", "--soc=310P"])
    assert (result.exit_code, result.output) == (0, "")


def test_an_error_stops_a_build_and_a_warning_does_not(cann):
    with pytest.raises(toolchain.ValidationError, match="nothing waits for the copy"):
        toolchain.compile_source(kernel(COPY), "310P")
    assert not cann.calls()
    assert toolchain.compile_source(kernel(COPY), "310P", validate=False)
    with pytest.warns(toolchain.ValidationWarning, match="nothing waits") as caught:
        assert toolchain.compile_source(kernel(COPY), "910B")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("names", "size", "fits"),
    [
        ("enum { N = 1 << 20 };", "N", False),
        ("struct C { static constexpr int N = 1 << 20; };", "C::N", False),
        ("constexpr int N = 1 << 20; struct C { static constexpr int N = 32; };", "C::N", True),
        ("constexpr int N = 1 << 20; enum class E { M, N };", "(int)E::N", True),
        ("", "(uint16_t)(1 << 20) + 32", True),
        ("", "static_cast<uint16_t>(1 << 20)", True),
        ("constexpr uint16_t N = 1 << 20;", "N", True),
    ],
)
def test_a_size_is_that_of_the_name_and_the_type_that_are_meant(names, size, fits):
    source = kernel(f"{QUEUES} p.InitBuffer(b, {size});", names)
    assert found(source) == ([] if fits else [("capacity", True)])
