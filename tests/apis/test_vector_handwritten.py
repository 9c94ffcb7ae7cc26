"""What only hand-written Ascend C can do: `dst = a + b`, and calls that Python would refuse."""

import functools
import operator

import numpy as np
import pytest

import asc
from asc_runtime.abi import Address, Scalar
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel

SOURCE = """\
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void operators(__gm__ int16_t* data, int32_t which) {
    GlobalTensor<int16_t> global;
    global.SetGlobalBuffer(data);
    LocalTensor<int16_t> all(TPosition::VECCALC, 0, 384);
    LocalTensor<int16_t> i(TPosition::VECCALC, 0, 128), j(TPosition::VECCALC, 256, 128);
    LocalTensor<int16_t> k(TPosition::VECCALC, 512, 128), few(TPosition::VECCALC, 0, 16);
    auto x = i.ReinterpretCast<half>(), y = j.ReinterpretCast<half>();
    auto z = k.ReinterpretCast<half>();
    auto bits = k.ReinterpretCast<uint8_t>();
    DataCopy(all, global, 384);
    PipeBarrier<PIPE_ALL>();
    if (which == 0) z = x + y;
    if (which == 1) z = x - y;
    if (which == 2) z = x * y;
    if (which == 3) z = x / y;
    if (which == 4) k = i & j;
    if (which == 5) k = i | j;
    if (which == 6) bits = x < y;
    if (which == 7) bits = x > y;
    if (which == 8) bits = x == y;
    if (which == 9) bits = x <= y;
    if (which == 10) bits = x >= y;
    if (which == 11) bits = x != y;
    if (which == 12) k = few + j;
    if (which == 13) CastDequant(z, i, 128);
    if (which == 14) Cast(k, x, RoundMode::CAST_ODD, 128);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global, all, 384);
}
"""
NAMES = ["add", "sub", "mul", "truediv", "and_", "or_", "lt", "gt", "eq", "le", "ge", "ne"]


@functools.cache
def kernel():
    binary = build_kernel(SOURCE, ["operators"], BuildOptions(soc="Ascend910B1"))
    parameters = [Address("data", "int16"), Scalar("which", "int32")]
    return LoadedKernel(binary, "operators", parameters, source=SOURCE, language="c++")


@pytest.mark.parametrize("name", NAMES)
def test_an_operator_covers_the_whole_tensor(rng, name):
    data = (rng.integers(1, 9, (3, 128)) / 4).astype(np.float16).view(np.int16)
    a, b, _ = data if name in ("and_", "or_") else data.view(np.float16)
    wanted = getattr(operator, name)(a, b)
    if wanted.dtype == bool:
        wanted = np.packbits(wanted, bitorder="little")
    kernel().launch(1, None, (data, NAMES.index(name)), CheckLevel("error"))
    assert data[2].tobytes()[: wanted.nbytes] == wanted.tobytes()


def test_a_fault_names_the_line_of_the_operator():
    with pytest.raises(asc.KernelError, match=r"k = few \+ j") as error:
        kernel().launch(1, None, (np.zeros(384, np.int16), 12), CheckLevel("error"))
    assert error.value.kind == "out-of-bounds"


@pytest.mark.parametrize(
    ("which", "row"), [(13, "float16, int16"), (14, "int16, float16, CAST_ODD")]
)
def test_types_that_are_only_taken_apart_are_refused_together(which, row):
    with pytest.raises(asc.KernelError, match=rf"does not take the combination \({row}\)"):
        kernel().launch(1, None, (np.zeros(384, np.int16), which), CheckLevel("off"))
