"""How the cube unit's structs are spelled in C++, and what is refused of them."""

import numpy as np
import pytest

import asc
from asc import TPosition
from asc_runtime.toolchain import BuildOptions, build_kernel

KEEP_REGISTERS = asc.IsResetLoad3dConfig(False, False)


@asc.jit
def halves(position: asc.ConstExpr[TPosition]):
    return asc.LocalTensor(asc.float16, position, 0, 256)


def test_a_template_argument_is_declared_once_and_a_struct_takes_the_dtype_of_its_call():
    @asc.jit
    def kernel():
        params = asc.LoadData3DParamsV2(pad_value=1.5)
        for position in (TPosition.A2, TPosition.B2):
            asc.load_data(halves(position), halves(TPosition.A1), params, KEEP_REGISTERS)

    text = kernel.emit()
    assert text.count("constexpr AscendC::IsResetLoad3dConfig config{false, false};") == 1
    assert text.count("AscendC::LoadData<half, config>(") == 2
    assert "AscendC::LoadData3DParamsV2<half> params(" in text


def test_a_field_that_no_constructor_takes_is_assigned():
    @asc.jit
    def kernel():
        params = asc.MmadParams(1, 2, 3, k_direction_align=True)
        sums = asc.LocalTensor(asc.float32, TPosition.CO1, 0, 256)
        asc.mmad(sums, halves(TPosition.A2), halves(TPosition.B2), params)

    text = kernel.emit()
    assert "AscendC::MmadParams params(1, 2, 3, 0, false, true);" in text
    assert "params.kDirectionAlign = true;" in text
    assert "disableGemv" not in text  # Only the 950's header has it.


def run_time_config(x, n):
    params, config = asc.LoadData3DParamsV2(), asc.IsResetLoad3dConfig(n > 0)
    asc.load_data(halves(TPosition.A2), halves(TPosition.A1), params, config)


def number_for_an_enum(x, n):
    asc.FixpipeParamsV220().quant_pre = 1


def value_with_no_dtype(x, n):
    asc.printf("%f", asc.InitConstValueParams().init_value)


def two_dtypes(x, n):
    params = asc.InitConstValueParams(1, 1, 0, 0)
    asc.fill(halves(TPosition.A1), params)
    asc.fill(asc.LocalTensor(asc.float32, TPosition.A1, 0, 8), params)


@pytest.mark.parametrize(
    ("kernel", "says"),
    [
        (run_time_config, "needs a constant bool for is_set_f_matrix"),
        (number_for_an_enum, "quant_pre must be a QuantModes"),
        (value_with_no_dtype, "has no dtype until a call takes"),
        (two_dtypes, "must hold float32"),
    ],
)
def test_a_misused_struct_is_refused(kernel, says):
    with pytest.raises(asc.CompileError, match=says):
        asc.jit(kernel).emit(np.zeros(1, np.float32), 1)


HANDWRITTEN = """
#include "kernel_operator.h"
using namespace AscendC;
static_assert(MmadParams{1, 2, 3, true, 0, false, false, false}.isBias);
static_assert(MmadParams{1, 2, 3, 2, false, false}.unitFlag == 2);
static_assert(FixpipeParamsM300{1, 2, 3, 4, true}.reluEn);
static_assert(LoadData2dParams{0, 1, 2, 0, 3, false, 0}.dstGap == 3);
static_assert(AippSwapParams{false, true, false}.isSwapUV);
static_assert(CFG_NZ.format == CO2Layout::NZ);

extern "C" __global__ __cube__ void by_hand() {
    LocalTensor<half> image(TPosition::A1, 0, 256), windows(TPosition::A2, 0, 256);
    DataCopy(image, GlobalTensor<half>(), {1, 16, 0, 0});  // Not Nd2NzParams, which needs eight.
    Fill(image, {1, 16, 0, 1});
    uint8_t padding[PAD_SIZE] = {};
    LoadData(windows, image, {padding, 4, 4, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0});
    LoadData(windows, image, {0, 1, 1, 0, 0, false, 0});
}
"""


def test_cpp_builds_the_structs_as_cann_does():
    assert b"by_hand" in build_kernel(HANDWRITTEN, ["by_hand"], BuildOptions("Ascend910B1"))
