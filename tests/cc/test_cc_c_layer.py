"""Sources that are written in the C layer."""

import re

SOURCE = """#include "c_api/asc_simd.h"
__global__ __vector__ void shift(__gm__ uint16_t* x) {
    asc_init();
    __ubuf__ uint16_t tile[16];
    asc_duplicate_sync(tile, 0x8010, 16);
    asc_shiftright(tile, tile, 4, 2);
    if ASC_IS_AIV { ORDER; }
    asc_copy_ub2gm(x, tile, 32);
}
int main() { DeviceArray<uint16_t, 16> x; shift<<<1>>>(x.data); return x.print(); }"""
FLAGS = (
    "asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0)",
    "asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0)",
)


def test_a_race_is_reported_and_its_cure_works(project):
    report = project.build(SOURCE, "-DORDER=").run().stderr
    assert re.search(r"main\.asc:8:.*asc_copy_ub2gm", report)
    assert all(each in report for each in FLAGS)
    project.build(SOURCE, f"-DORDER={';'.join(FLAGS)}")
    assert project.numbers() == [0x801] * 2 + [0x8010] * 14


def test_registers_have_the_compilers_own_type_names(project):
    text = """#include "c_api/asc_simd.h"
        __simd_vf__ inline void fill(__ubuf__ float* to) {
            vector_uint32_t bits;
            asc_duplicate_scalar(bits, 0x3fc00000);
            vector_float x = (vector_float)bits;
            asc_add(x, x, x, asc_create_mask_b32(PAT_VL2));
            asc_store(to, x, 3);
        }
        __global__ __vector__ void put(__gm__ float* x) {
            __ubuf__ float tile[8];
            fill(tile);
            asc_sync();
            asc_copy_ub2gm(x, tile, 12);
        }
        int main() { DeviceArray<float, 3> x; put<<<1>>>(x.data); return x.print(); }"""
    assert project.build(text, "--npu-arch=dav-3510").numbers() == [3, 3, 0]
