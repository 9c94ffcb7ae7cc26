"""The host's tiling of a matmul, and the facts of the platform."""

import subprocess

import pytest
from cpp_rig import host_program
from hypothesis import given, settings
from hypothesis import strategies as st

import asc
from asc.lib import host

GM, ND = host.TPosition.GM, host.CubeFormat.ND
BITS = {"DT_FLOAT": 32, "DT_FLOAT16": 16, "DT_BF16": 16, "DT_INT8": 8, "DT_INT4": 4}
KIB = 1024
MEMORIES = {  # L1, L0C, UB and the bias table.
    "Ascend310P3": (1024 * KIB, 256 * KIB, 256 * KIB, 1 << 30),
    "Ascend910B1": (512 * KIB, 128 * KIB, 192 * KIB, KIB),
    "Ascend950PR_9599": (512 * KIB, 256 * KIB, 248 * KIB, 4 * KIB),
}


def describe(shape, cores=24, dtype="DT_FLOAT16", soc="Ascend910B1", c=GM, turned=(False, False)):
    matmul = host.MultiCoreMatmulTiling(host.PlatformAscendCManager.get_instance(soc))
    matmul.set_a_type(GM, ND, getattr(host.DataType, dtype), turned[0])
    matmul.set_b_type(GM, ND, getattr(host.DataType, dtype), turned[1])
    matmul.set_c_type(c, ND, host.DataType.DT_FLOAT)
    matmul.set_dim(cores)
    matmul.set_org_shape(*shape)
    matmul.set_shape(*shape)
    return matmul


def solve(matmul):
    tiling = asc.adv.TCubeTiling()
    assert matmul.get_tiling(tiling) == 0
    return tiling


def test_two_cores_share_the_rows_of_a_square():
    tiling = solve(describe((256, 256, 64), cores=2))
    assert (tiling.single_core_m, tiling.single_core_n) == (128, 256)


def test_a_length_of_minus_one_is_the_whole_matrixs():
    matmul = describe((96, 160, 64), cores=1)
    assert matmul.set_shape(-1, 32, -1) == 0
    tiling = solve(matmul)
    assert (tiling.single_core_m, tiling.single_core_n, tiling.single_core_k) == (96, 32, 64)


sizes = st.one_of(st.integers(1, 300), st.integers(1, 100_000), st.just(2**31 - 1))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    shape=st.tuples(sizes, sizes, sizes),
    cores=st.integers(1, 64),
    dtype=st.sampled_from(list(BITS)),
    soc=st.sampled_from(list(MEMORIES)),
    flags=st.tuples(*[st.booleans()] * 5),
    l1=st.sampled_from([-1, 20 * KIB]),
)
def test_any_shape_is_covered_and_fits_the_memories(shape, cores, dtype, soc, flags, l1):
    bias, to_ub, split_k, *turned = flags
    matmul = describe(shape, cores, dtype, soc, host.TPosition.VECCALC if to_ub else GM, turned)
    matmul.enable_bias(bias)
    matmul.enable_multi_core_split_k(split_k)
    matmul.set_buffer_space(l1)
    t = solve(matmul)
    shares = t.single_core_m, t.single_core_n, t.single_core_k
    along = [asc.ceildiv(*pair) for pair in zip(shape, shares, strict=True)]
    assert t.used_core_num == along[0] * along[1] * along[2] <= cores
    assert split_k or t.single_core_k == shape[2]
    assert (t.base_m % 16, t.base_n % 16, t.base_k * BITS[dtype] % 256) == (0, 0, 0)
    a, b = (rows * t.base_k * BITS[dtype] // 8 for rows in (t.base_m, t.base_n))
    c, bias_bytes = 4 * t.base_m * t.base_n, 4 * t.base_n * bias
    whole_l1, l0c, ub, bt = MEMORIES[soc]
    assert max(a * t.db_l0a, b * t.db_l0b) <= 64 * KIB
    assert c * t.db_l0c <= l0c
    assert c * to_ub <= ub
    assert bias_bytes <= bt
    assert 0 < a * t.depth_a1 + b * t.depth_b1 + bias_bytes <= (whole_l1 if l1 < 0 else l1)
    assert t.depth_a1 in (t.step_m * t.step_k_a, 2 * t.step_m * t.step_k_a)
    assert host.matmul_get_tmp_buf_size_v2(t).l1_size >= a * t.depth_a1 + b * t.depth_b1


def test_a_large_product_gets_every_core_and_the_usual_tile():
    t = solve(describe((6144, 8192, 8192)))
    assert (t.used_core_num, {t.base_m, t.base_n}, t.base_k) == (24, {128, 256}, 64)
    assert (t.db_l0a, t.db_l0b, t.depth_a1) == (2, 2, 2 * t.step_k_a)


def test_a_fixed_tile_divides_each_share():
    matmul = describe((1536, 640, 200), cores=4)
    matmul.set_fix_split(256, 128)
    matmul.set_traverse(host.MatrixTraverse.FIRSTN)
    t = solve(matmul)
    assert (t.base_m, t.base_n, t.iterate_order) == (256, 128, 1)
    assert matmul.get_single_shape() == (512, 640, 200)
    assert matmul.get_core_num() == (3, 3, 1)


def test_shares_follow_what_is_asked_of_them():
    matmul = describe((1000, 64, 4096), cores=8)
    matmul.set_align_split(96, -1, -1)
    matmul.set_single_range(min_n=64, max_m=200)
    assert solve(matmul).single_core_m == 192
    matmul = describe((16, 16, 4096), cores=8)
    matmul.enable_multi_core_split_k(True)
    assert solve(matmul).single_core_k == 512
    matmul = describe((64, 64, 64))
    matmul.set_batch_info_for_normal(2, 4, 64, 64, 64)
    matmul.set_batch_num(4)
    t = solve(matmul)
    assert (t.used_core_num, t.batch_num, t.a_layout_info_b, t.c_layout_info_b) == (1, 4, 2, 4)


@pytest.mark.parametrize(
    ("method", "arguments", "says"),
    [
        ("set_fix_split", (512, 256), "needs 524288 bytes of L0C, which has 131072"),
        ("set_fix_split", (24, 16), "Fix a multiple of 16"),
        ("set_fix_split", (1024, 16), "Fix at most 512"),
        ("set_buffer_space", (512,), "bytes of L1, which has 512"),
        ("set_single_shape", (16, 16), "more than 24 cores"),
        ("set_single_range", (8,), "SetSingleRange"),
        ("set_split_range", (8,), "SetSplitRange"),
    ],
)
def test_an_impossible_tiling_gives_its_reason(method, arguments, says, capfd):
    matmul, tiling = describe((512, 512, 512)), asc.adv.TCubeTiling(m=7)
    getattr(matmul, method)(*arguments)
    assert (matmul.get_tiling(tiling), tiling.m, matmul.get_core_num()) == (-1, 7, None)
    assert says in capfd.readouterr().err


def test_bad_input_is_refused(capfd):
    matmul = host.MatmulApiTiling()
    assert matmul.set_shape(16, 0, 16) == matmul.get_tiling(asc.adv.TCubeTiling()) == -1
    assert host.PlatformAscendCManager.get_instance("Ascend9") is None
    assert len(capfd.readouterr().err.splitlines()) == 3
    with pytest.raises(TypeError, match=r"Pass an asc\.adv\.TCubeTiling"):
        matmul.get_tiling({})


def test_the_platform_knows_the_chip():
    chip = host.get_ascendc_platform()
    assert (chip.get_core_num_aic(), chip.get_core_num_aiv()) == (24, 48)
    assert chip.get_core_mem_size(host.CoreMemType.UB) == 192 * KIB - 256
    assert chip.get_lib_api_work_space_size() == 16 * KIB * KIB
    assert chip.calc_tsch_num_blocks(47, 24, 48) == 24


def test_a_cpp_program_uses_the_official_names(tmp_path):
    source = """
        #include "tiling/platform/platform_ascendc.h"
        #include "kernel_operator.h"  // It shares types with the host's headers.
        #include "tiling/tiling_api.h"
        int main() {
            auto* platform = platform_ascendc::PlatformAscendCManager::GetInstance("Ascend910B3");
            matmul_tiling::MultiCoreMatmulTiling matmul(*platform);
            matmul.SetDim(platform->GetCoreNumAic());
            matmul.SetOrgShape(2560, 2560, 64);
            optiling::TCubeTiling found;
            if (matmul.GetTiling(found) != 0 || found.get_Ka() != 64) return 1;
            AscendC::SortConfig sort;
            sort.hasDstIndex = true;
            AscendC::tiling::TCubeTiling plain;
            found.SaveToBuffer(&plain, found.GetDataSize());
            return plain.usedCoreNum;
        }
    """
    program = host_program(tmp_path, source, "-D__NPU_ARCH__=2201")
    assert subprocess.run([program], check=False).returncode == 20
