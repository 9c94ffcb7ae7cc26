"""How a kernel's type follows from its text, where no option gives one."""

import pytest

import asc
from asc import KernelType, TPosition
from asc_runtime.toolchain import BuildOptions, ToolchainError
from asc_runtime.toolchain.unit import Unit


def kernel_type(text, name):
    program = Unit(text).program(BuildOptions("Ascend910B1"))
    return program.named_type(next(each for each in program.functions if each.name.text == name))


@pytest.mark.parametrize(
    ("positions", "signals", "expected"),
    [
        ((), False, None),
        ((TPosition.VECIN,), False, None),
        ((TPosition.VECIN,), True, "MIX_AIV_1_0"),
        ((TPosition.A1,), False, "AIC_ONLY"),
        ((TPosition.CO1,), True, "MIX_AIC_1_0"),
        ((TPosition.B2, TPosition.VECOUT), False, "MIX_AIC_1_2"),
    ],
)
def test_the_type_follows_from_the_memories_and_signals(positions, signals, expected):
    @asc.jit
    def reserve(pipe, position: asc.ConstExpr[TPosition]):
        pipe.init_buffer(asc.TQue(position, 1), 1, 512)

    @asc.jit
    def kernel():
        pipe = asc.TPipe()
        for position in positions:
            reserve(pipe, position)
        if signals:
            asc.sync_all()

    assert kernel_type(kernel.emit(), "kernel") == expected
    assert kernel_type(kernel.emit(kernel_type=KernelType.MIX_AIC_1_1), "kernel") == "MIX_AIC_1_1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("__global__ __cube__ void k(GM_ADDR x) {}", "AIC_ONLY"),
        ('extern "C" __vector__ __global__ void k() {}', "AIV_ONLY"),
        ("__global__ __mix__(1, 2) __aicore__\nvoid k()\n{}", "MIX_AIC_1_2"),
        ("__global__ __mix__(0,1) void k() {}", "MIX_AIV_1_0"),
        ("__global__ __cube__ void j() {} /* __cube__ */ __global__ void k() {}", None),
        ('__global__ void k() { printf("KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY)"); }', None),
        ("void k(); void k() { KERNEL_TASK_TYPE_DEFAULT( KERNEL_TYPE_AIC_ONLY ); }", "AIC_ONLY"),
        (
            "void k() {} __global__ void j() { KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY); }",
            None,
        ),
    ],
)
def test_the_type_is_read_from_handwritten_text(text, expected):
    assert kernel_type(text, "k") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#define CORES __mix__(1, 1)\n__global__ CORES void k() {}", "MIX_AIC_1_1"),
        (
            "#if __NPU_ARCH__ == 2201\n__cube__\n#else\n__vector__\n#endif\n__global__ void k() {}",
            "AIC_ONLY",
        ),
    ],
)
def test_the_preprocessor_may_choose_the_type(text, expected):
    assert kernel_type(text, "k") == expected


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("struct Op { Tensor tile{TPosition::A1, 0, 8}; };", "AIC_ONLY"),
        ("struct Op { Tensor tiles[1] = {{TPosition::A1, 0, 8}}; };", "AIC_ONLY"),
        ("struct Op { struct { TBuf<TPosition::A1> tile; } parts; };", "AIC_ONLY"),
        ("struct Op { Op() : count{1}, tile{TPosition::A1, 0, 8} {} };", "AIC_ONLY"),
        ("struct Op { Op() : count{1} { place(TPosition::A1); } };", "AIC_ONLY"),
        ("struct Op { Op(); }; Op::Op() : count(1), tile(TPosition::A1, 0, 8) {}", "AIC_ONLY"),
        ("struct Op { int count{1}; void unused() const { place(TPosition::A1); } };", "AIV_ONLY"),
    ],
)
def test_the_type_is_inferred_from_the_initializers_of_members(op, expected):
    program = Unit(f"{op} __global__ void k() {{ Op op; }}").program(BuildOptions("Ascend910B1"))
    assert program.kernel_type(program.kernel("k")) == expected


def test_a_ratio_that_no_chip_has_is_refused():
    with pytest.raises(ToolchainError, match=r"__mix__\(2, 1\).*\(1,2\)"):
        kernel_type("__global__ __mix__(2, 1) void k() {}", "k")
