"""HCCL, convolution and the 950's policies, which are emitted, and refused by the model."""

import numpy as np
import pytest
from fault_messages import refused
from kernel_parts import local, view

import asc
from asc.adv import ConvBackpropType, ConvFormat, HcclDataType, HcclReduceOp
from asc_runtime.toolchain import ToolchainError


class Tiling(asc.Struct):
    group = asc.StructField(asc.adv.Mc2InitTiling)
    task = asc.StructField(asc.adv.Mc2CcTiling)


@asc.jit
def sum_over_ranks(x, tiling):
    hccl = asc.adv.Hccl()
    hccl.init_v2(asc.get_hccl_context(0), tiling.group)
    hccl.set_cc_tiling_v2(64)
    half, total = HcclDataType.HCCL_DATA_TYPE_FP16, HcclReduceOp.HCCL_REDUCE_SUM
    hccl.wait(hccl.all_reduce(x, x, 16, half, total, commit=True))
    hccl.finalize()


@asc.jit
def weight_gradient(x, tiling):
    gm, image = asc.TPosition.GM, view(x)
    gradient = asc.adv.Conv3DBackpropFilter(
        ConvBackpropType(gm, ConvFormat.NDC1HWC0, x.dtype),
        ConvBackpropType(gm, ConvFormat.ND, asc.int32),
        ConvBackpropType(gm, ConvFormat.NDC1HWC0, x.dtype),
        ConvBackpropType(gm, ConvFormat.FRACTAL_Z_3D, asc.float32),
    )
    gradient.init(tiling.dw_tiling)
    gradient.set_input(image)


HALVES = np.zeros(16, np.float16)


def test_hccl_is_given_the_tiling_in_place_since_it_reads_what_follows():
    text = sum_over_ranks.emit(HALVES, Tiling())
    assert ", &tiling.group);" in text
    assert "hccl.AllReduce<true>(" in text
    assert Tiling.struct_size == 64 + 512


def test_a_gradient_has_its_own_header_and_its_own_conv_type():
    text = weight_gradient.emit(HALVES, asc.adv.Conv3DBackpropFilterTilingData())
    assert '#include "lib/conv_backprop/conv3d_bp_filter_api.h"' in text
    assert (
        "ConvBackpropApi::ConvType<AscendC::TPosition::GM, ConvCommonApi::ConvFormat::ND," in text
    )


def test_a_dtype_that_convolution_lacks_is_refused():
    with pytest.raises(asc.CompileError, match="It takes: float16, float32; bfloat16, float32"):
        weight_gradient.emit(np.zeros(16, np.int8), asc.adv.Conv3DBackpropFilterTilingData())


@pytest.mark.parametrize(
    ("kernel", "tiling", "name"),
    [
        (sum_over_ranks, Tiling, "Hccl::InitV2"),
        (weight_gradient, asc.adv.Conv3DBackpropFilterTilingData, "Conv3DBackpropFilter::Init"),
    ],
)
def test_the_model_refuses_them_by_name(kernel, tiling, name):
    with refused(rf"does not execute this form of {name}\b", ToolchainError):
        kernel[1](HALVES, tiling())


@asc.jit
def widen_by_rows():
    wide = asc.LocalTensor(asc.float16, addr=0, tile_size=32)
    narrow = asc.LocalTensor(asc.int8, addr=64, tile_size=32)
    shape, config = (
        asc.adv.AscendAntiQuantParam(1, 32, 32),
        asc.adv.AscendAntiQuantConfig(True, False),
    )
    policy = asc.adv.AscendAntiQuantPolicy.PER_TOKEN
    asc.adv.anti_quant(wide, narrow, wide, wide, shape, config, policy)


def test_a_policy_is_a_named_constant_since_its_template_takes_a_reference():
    text = widen_by_rows.emit(soc="Ascend950PR_9599")
    assert "constexpr auto choice = AscendC::AscendAntiQuantPolicy::PER_TOKEN;" in text
    assert ", config, choice>(" in text


def test_a_struct_that_only_the_950_has_is_refused_elsewhere():
    with pytest.raises(asc.CompileError, match=r"AscendAntiQuantParam: the .* does not have"):
        widen_by_rows.emit()


def test_philox_has_7_or_10_rounds():
    @asc.jit
    def draw(rounds: asc.ConstExpr[int]):
        out = local(asc.float32, 0, 64)
        asc.adv.philox_random(out, [1, 2], [1, 2, 3, 4], 64, rounds=rounds)

    assert "PhiloxRandom<10" in draw.emit(10, soc="950")
    with pytest.raises(asc.CompileError, match="7 or 10 rounds"):
        draw.emit(8, soc="950")
