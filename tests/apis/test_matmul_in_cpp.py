"""Matmul as hand-written Ascend C uses it."""

import numpy as np
import pytest
from cpp_rig import handwritten
from cube_rig import encode, two_of_four
from findings import fault
from matmul_rig import product, to_nz, whole_numbers

from asc import KernelError, KernelWarning
from asc_runtime.toolchain import ToolchainError

TYPES = """
#include "lib/matmul_intf.h"
using Single = matmul::MatmulType<TPosition::GM, CubeFormat::ND, float, false, LayoutMode::NORMAL>;
using Nibbles = MatmulType<TPosition::GM, CubeFormat::ND, int4b_t>;
using Integers = MatmulType<TPosition::GM, CubeFormat::ND, int32_t>;

constexpr MatmulShapeParams kShapes = {16, 16, 64, 16, 16, 64};
constexpr MatmulConfig kConfig =
    GetMMConfig<MatmulConfigMode::CONFIG_MDL>(kShapes, MatmulFuncParams{true});
constexpr auto kStatic = GetMatmulApiTiling<Nibbles, Nibbles, Integers, Integers>(kConfig);
static_assert(kStatic.cfg.doMultiDataLoad && kStatic.cfg.intrinsicsCheck && kStatic.Ka == 64);
static_assert(GetBasicConfig(16, 32, 48).basicN == 32 && !GetMDLConfig().enUnitFlag);

template <typename T>
GlobalTensor<T> At(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}
"""
BODY = """
TPipe pipe;
TCubeTiling tiling = kStatic;
Matmul<Single, Single, Single> batched;
Matmul<Nibbles, Nibbles, Integers, Integers, kStatic> narrow;
REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), batched, &tiling, narrow, (TCubeTiling*)nullptr);
if (GetBlockIdx() != 0) return;
batched.SetUserDefInfo(0), batched.SetSelfDefineData(0);  // As numbers, not null pointers.
batched.SetUserDefInfo(data), batched.SetSelfDefineData(data);
struct { GM_ADDR at; operator GM_ADDR() const { return at; } } wrapped{data};
batched.SetUserDefInfo(wrapped), batched.SetUserDefInfo({uint64_t{8}});
batched.SetUserDefInfo(NULL), batched.SetUserDefInfo(nullptr);
batched.SetTensorA(At<float>(data));
batched.SetTensorB(At<float>(data));
%s
narrow.SetTensorA(At<int4b_t>(data + 8192));
narrow.SetTensorB(At<int4b_t>(data + 8192));
while (narrow.template Iterate<true>()) narrow.template GetTensorC<true>(At<int32_t>(data + 10752));
narrow.End();
"""


@pytest.mark.parametrize(
    ("define", "batch"),
    [
        ("", "batched.IterateBatch(At<float>(data + 8704), 2, 2, false);"),
        (
            "#define ASCENDC_CUBE_ONLY",
            (
                "batched.SetBatchNum(2, 2);\n"
                "batched.IterateBatch(At<float>(data + 8704), false, 0, false);"
            ),
        ),
    ],
)
def test_the_official_style_runs_in_both_kinds_of_kernel(rng, define, batch):
    floats, nibbles = whole_numbers(rng, (2, 1024), np.float32), rng.integers(-8, 8, 1024)
    packed = encode(nibbles, "int4")
    data = np.concatenate([floats.ravel().view(np.uint8), packed, np.zeros(3072, np.uint8)])
    handwritten(BODY % batch, define + TYPES)(data)
    expected = product(floats.reshape(2, 16, 64), floats.reshape(2, 64, 16))
    np.testing.assert_array_equal(data[8704:10752].view(np.float32), expected.ravel())
    expected = product(nibbles.reshape(16, 64), nibbles.reshape(64, 16))
    np.testing.assert_array_equal(data[10752:].view(np.int32), expected.ravel())


SPARSE = """
TPipe pipe;
TCubeTiling tiling = kStatic;
tiling.N = tiling.singleCoreN = 20;
tiling.Ka = tiling.Kb = tiling.singleCoreK = 320;
using Bytes = MatmulType<TPosition::GM, CubeFormat::ND, int8_t>;
using Sparse = SparseMatmulType<TPosition::GM, TPosition::GM, CubeFormat::ND, int8_t, true>;
Matmul<Bytes, Sparse, Integers, Integers, CFG_MDL> mm;
REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
mm.SetTensorA(At<int8_t>(data + 1280));
mm.SetTensorB(At<int8_t>(data + 6400), true);
if (which == 0) mm.SetSparseIndex(At<uint8_t>(data + 9600));
mm.IterateAll(At<int32_t>(data));
"""


def test_a_sparse_matrix_holds_two_of_every_four_terms(rng):
    a, kept = whole_numbers(rng, (16, 320), np.int8), whole_numbers(rng, (20, 80, 2), np.int8)
    b, indices = two_of_four(rng, kept)
    parts = np.zeros(1280, np.uint8), a, kept, to_nz(indices, 8)
    data = np.concatenate([each.ravel().view(np.uint8) for each in parts])
    launch = handwritten(SPARSE, "#define ASCENDC_CUBE_ONLY" + TYPES)
    launch(data)
    expected = product(a, b.T)
    np.testing.assert_array_equal(data[:1280].view(np.int32), expected.ravel())
    with fault("state", "SetSparseIndex"):
        launch(data, 1)


def test_callbacks_are_refused_by_name():
    with pytest.raises(ToolchainError, match="does not execute MatmulCallBackFunc"):
        handwritten(
            "Matmul<Single, Single, Single, Single, CFG_NORM, MatmulCallBackFunc<load>> m;",
            f"{TYPES} void load() {{}}",
        )


POLICY = """
TPipe pipe;
TCubeTiling tiling = kStatic;
tiling.M = tiling.singleCoreM = 40;
tiling.N = tiling.singleCoreN = 48;
using Floats = MatmulType<TPosition::GM, CubeFormat::ND, GetMmDstType<half>::Type>;
MatmulImpl<Floats, Floats, Floats, Floats, CFG_MDL, MatmulCallBackFunc<nullptr, nullptr, nullptr>,
           Impl::Detail::%sMatmulPolicy> matmul;
REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), matmul, &tiling);
matmul.SetTensorA(At<float>(data));
matmul.SetTensorB(At<float>(data));
%s
"""
AT_ONCE = "matmul.IterateAll(At<float>(data + 12288));"
BY_TILES = "while (matmul.Iterate()) matmul.GetTensorC(At<float>(data + 12288));"


@pytest.mark.parametrize(
    ("policy", "calls", "is_kept"),
    [
        ("TrianUpper", AT_ONCE, np.less_equal),
        ("TrianLower", BY_TILES, np.greater_equal),
        ("NBuffer33", AT_ONCE, lambda row, column: True),
    ],
)
def test_a_policy_chooses_the_tiles(rng, policy, calls, is_kept):
    data = np.concatenate([whole_numbers(rng, 3072, np.float32), np.full(1920, 0.5, np.float32)])
    handwritten(POLICY % (policy, calls), f"#define ASCENDC_CUBE_ONLY{TYPES}")(data.view(np.uint8))
    whole = product(data[:2560].reshape(40, 64), data[:3072].reshape(64, 48))
    expected = np.where(is_kept(*np.indices((40, 48)) // 16), whole, 0.5)
    np.testing.assert_array_equal(data[3072:].reshape(40, 48), expected)


def test_nbuffer33_has_no_single_tiles():
    kernel = handwritten(POLICY % ("NBuffer33", BY_TILES), f"#define ASCENDC_CUBE_ONLY{TYPES}")
    with pytest.raises(KernelError, match=r"(?s)NBuffer33MatmulPolicy.*Use `IterateAll`"):
        kernel(np.zeros(20000, np.uint8))


def test_a_transpose_that_the_type_forbids_is_a_warning(rng):
    body = POLICY % ("", f"matmul.SetTensorB(At<float>(data), true); {AT_ONCE}")
    data = np.concatenate([whole_numbers(rng, 3072, np.float32), np.zeros(1920, np.float32)])
    with pytest.warns(KernelWarning, match="ISTRANS"):
        handwritten(body, f"#define ASCENDC_CUBE_ONLY{TYPES}", check="warn")(data.view(np.uint8))
    expected = product(data[:2560].reshape(40, 64), data[:3072].reshape(48, 64).T)
    np.testing.assert_array_equal(data[3072:], expected.ravel())


def test_a_bias_needs_room_in_l1_only_once_it_is_given():
    calls = """tiling.depthA1 = tiling.depthB1 = 64;
        matmul.Init(&tiling);
        if (which) matmul.SetBias(At<float>(data));"""
    kernel = handwritten(POLICY % ("", calls), f"#define ASCENDC_CUBE_ONLY{TYPES}")
    kernel(np.zeros(64, np.uint8))
    with fault("capacity", "and the bias take 524352 bytes, but L1 has 524288"):
        kernel(np.zeros(64, np.uint8), 1)
