"""The helpers that hand-written sources count on, in kernels and in the host's tiling code."""

import struct

from asc_catalog.loader import load_catalog

TRAITS = """
#include "basic_api/kernel_operator_block_sync_intf.h"
#include "kernel_tensor.h"
#include "utils/std/type_traits.h"
using namespace AscendC;
static_assert(IsSameType<Conditional<false, int, half>::type, half>::value);
static_assert(!IsSameType<int, const int>::value);
static_assert(Std::is_floating_point<const half>::value && !Std::is_floating_point_v<int>);
static_assert(Std::is_integral_v<Std::Int<2>> && !Std::is_integral<float>::value);
static_assert(Std::is_same_v<Std::make_index_sequence<3>, Std::index_sequence<0, 1, 2>>);
static_assert(Std::is_same_v<Std::tuple_element<1, Std::tuple<int, half>>::type, half>);
static_assert(Std::tuple_size<Std::tuple<int, half>>::value == 2);
static_assert(TOTAL_VEC_LOCAL_SIZE == 184 * 1024 && ONE_BLK_SIZE == 32 && BLOCK_CUBE == 16);

__global__ __vector__ void compute(__gm__ float* x, int n) {
    int a;
    float b;
    Std::tie(a, b) = Std::make_tuple(n, 2.25f);
    const float all[] = {DivCeil(a, 4), AlignUp(a, 4), Ceil(a, 9), CeilDivision(a, 2), Std::sqrt(b),
                         Std::abs(-a), Std::max(a, b), min(a, 3u), max(a, 3), GetTaskRation()};
    for (int i = 0; likely(i < 10) && !unlikely(!x); ++i) x[i] = all[i];
}
int main() { DeviceArray<float, 10> x; compute<<<1>>>(x.data, 9); return x.print(); }
"""


def test_traits_constants_and_small_helpers(project):
    assert project.build(TRAITS).numbers() == [3, 12, 1, 5, 1.5, 9, 9, 3, 9, 1]


def test_each_header_that_the_reference_names_can_be_included(project):
    catalog = load_catalog().parts[0]
    named = {e.header for family in catalog.families for e in (*family.functions, *family.classes)}
    includes = "".join(f'#include "{each}"\n' for each in sorted(named))
    assert "adv_api/hccl/hccl.h" in named
    project.build(f'\n{includes}int main() {{ printf("%d", (int)CubeFormat::NZ); }}')
    assert project.numbers() == [1]


def test_a_source_may_have_its_own_min_and_its_own_cube_format(project):
    project.build(
        """\nenum class CubeFormat { MINE = 7 };
        template <typename T, typename U> int max(T, U) { return 1; }
        namespace other { template <typename T> int min(const T&, const T&) { return 2; } }
        using namespace other;
        int main() { printf("%d %d %d", max(8, 9), min(8, 9), (int)CubeFormat::MINE); }
        """
    )
    assert project.numbers() == [1, 2, 7]


def test_set_overflow_chooses_whether_halves_saturate(project):
    project.build(
        """__global__ __vector__ void square(__gm__ float* x) {
            AscendC::LocalTensor<half> tile(AscendC::TPosition::VECCALC, 0, 16);
            for (int overflows : {0, 1}) {
                AscendC::AscendCUtils::SetOverflow(overflows);
                AscendC::Duplicate(tile, half(300), 16);
                AscendC::Mul(tile, tile, tile, 16);
                x[overflows] = tile.GetValue(0);
            }
        }
        int main() { DeviceArray<float, 2> x; square<<<1>>>(x.data); return x.print(); }""",
        *("-include", "initializer_list"),
    )
    assert project.numbers() == [65504, float("inf")]


def test_raw_pointers_are_dumped_and_bools_are_copied(project):
    project.build(
        """#include "utils/debug/asc_dump.h"
        __global__ __vector__ void show(__gm__ bool* x) {
            x[1] = true;
            AscendC::GlobalTensor<bool> flags;
            flags.SetGlobalBuffer(x);
            AscendC::LocalTensor<bool> tile(AscendC::TPosition::VECCALC, 64, 32);
            AscendC::DataCopy(tile, flags, 32);
            asc_dump_gm(x + 1, 5, 2);
            asc_dump_ubuf((__ubuf__ bool*)tile.GetPhyAddr(), 6, 3);
        }
        int main() { DeviceArray<bool, 32> x; show<<<1>>>(x.data); }"""
    )
    assert project.run().stdout.splitlines() == [
        "DumpTensor: desc=5, addr=0x1, data_type=bool, position=GM, dump_size=2",
        "[1, 0]",
        "DumpTensor: desc=6, addr=0x40, data_type=bool, position=UB, dump_size=3",
        "[0, 1, 0]",
    ]


TILING = """#include "tiling/tiling_api.h"
namespace optiling {
BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint8_t, small);
TILING_DATA_FIELD_DEF_ARR(uint16_t, 2, pair);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(InnerOp, Inner)
BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
}
int main(int count, char**) {
    optiling::Outer data;
    uint16_t values[] = {2, 3, 4};
    data.inner.set_small(1);
    data.inner.set_pair(values);
    data.set_scale(data.inner.get_pair()[1] + data.get_scale() + 0.5f);
    std::vector<char> saved(data.GetDataSize(), 9), copied(16, 9);
    data.SaveToBuffer(saved.data(), count == 1 ? saved.size() : 4);
    if (memcpy_s(copied.data(), 8, saved.data(), 9) == EOK || copied[0] || !copied[8]) return 2;
    if (memcpy_s(copied.data(), 16, saved.data(), saved.size()) != EOK) return 3;
    matmul_tiling::MatmulConfigParams params(0, true);
    if (params.mmConfigType != 0 || !params.enableL1CacheUB || params.enVecND2NZ) return 4;
    for (char each : copied) std::cout << int(uint8_t(each)) << ' ';
}
"""


def test_tiling_data_is_saved_as_a_c_struct(project):
    saved = bytes(map(int, project.build(TILING).numbers()))
    assert struct.unpack("BHHf4x", saved) == (1, 2, 3, 3.5)
    result = project.run("./a.out", "too small")
    assert result.returncode != 0
    assert "exceeds its buffer of 4 bytes. Give `SaveToBuffer`" in result.stderr


def test_a_tensor_may_be_placed_up_to_the_very_end_of_l1(project):
    project.build(
        """__global__ __cube__ void through(__gm__ float* x, int address) {
            AscendC::GlobalTensor<float> all;
            all.SetGlobalBuffer(x);
            x[0] = 5;
            AscendC::LocalTensor<float> tile(AscendC::TPosition::A1, address, 8);
            AscendC::DataCopy(tile, all, 8);
            AscendC::PipeBarrier<PIPE_ALL>();
            AscendC::DataCopy(all[8], tile, 8);
        }
        int main(int count, char**) {
            DeviceArray<float, 16> x;
            through<<<1>>>(x.data, 512 * 1024 - (count == 1) * 32);
            return x.print();
        }"""
    )
    assert project.numbers()[::8] == [5, 5]
    assert "main.asc:5: error: capacity" in project.run("./a.out", "beyond").stderr
