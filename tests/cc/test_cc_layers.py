"""The 950's register and SIMT layers, from `.asc` sources."""

MIXED = """#include "host.h"
#include <cmath>
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"
using namespace AscendC;
template <typename T>
__simd_vf__ inline void square(__ubuf__ T* data, uint32_t count) {
    Reg::RegTensor<T> value;
    Reg::MaskReg mask = Reg::UpdateMask<T>(count);
    Reg::LoadAlign(value, data);
    MicroAPI::Mul(value, value, value, mask);
    Reg::StoreAlign(data, value, mask);
}
__simt_vf__ __launch_bounds__(8) inline void count(__ubuf__ float* data, float first) {
    first += threadIdx.x;
    data[threadIdx.x] = fmaxf(first, rsqrtf(ASCRT_INF_F));
}
__global__ __vector__ void kernel(__gm__ float* out) {
    GlobalTensor<float> target;
    target.SetGlobalBuffer(out);
    LocalTensor<float> tile = LocalMemAllocator<>().Alloc<float, 8>();
    asc_vf_call<count>(dim3{8}, (__ubuf__ float*)tile.GetPhyAddr(), -1);
    asc_vf_call<square<float>>((__ubuf__ float*)tile.GetPhyAddr(), 6);
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopy(target, tile, 8);
}
__global__ __vector__ void without_threads() { count(nullptr, 0); }
int main(int words, char**) {
    DeviceArray<float, 8> array;
    words > 1 ? without_threads<<<1>>>() : kernel<<<1>>>(array.data);
    return array.print();
}
"""
PURE = """#include "host.h"
#include "simt_api/cooperative_groups.h"
__aicore__ inline int total_of(int value) {
    __ubuf__ int partial[2];
    auto lane = threadIdx.x;
    lane %= warpSize;
    value = asc_reduce_add(value);
    if (lane == 0) partial[threadIdx.y] = value;
    cooperative_groups::this_thread_block().sync();
    return partial[0] + partial[1];
}
template <int Most>
__global__ __launch_bounds__(Most) void kernel(int4* out, int step) {
    const half2 pair = make_half2(step, 1) * make_half2(min(threadIdx.x, 1u), 5);
    step = __low2float(pair);
    const int total = total_of(step);
    if (threadIdx.x + threadIdx.y == 0)
        asc_stcg(out + blockIdx.y, make_int4(total, gridDim.y, blockDim.x, __popc(7u)));
    asc_atomic_add(&out[2].x, 1);
}
int main(int words, char**) {
    DeviceArray<int, 9> array;
    dim3 blockDim(16, 2);
    blockDim.x *= 2 * words;
    kernel<64><<<dim3(1, 2), blockDim, 0, nullptr>>>((int4*)array.data, 3);
    return array.print();
}
"""


def test_a_kernel_starts_threads_and_computes_in_registers(project):
    project.write("k.asc", MIXED)
    project.cc("--npu-arch=dav-3510", "--cce-simd-vf-fusion=true", "k.asc")
    assert project.numbers() == [0, 0, 1, 4, 9, 16, 5, 6]
    assert "runs where no threads have been started" in project.run("./a.out", "again").stderr


def test_a_pure_simt_kernel_is_launched_with_its_grid_and_its_threads(project):
    project.write("k.asc", PURE)
    project.cc("--npu-arch=dav-3510", "--enable-simt", "k.asc")
    assert project.numbers() == [186, 2, 32, 3, 186, 2, 32, 3, 128]
    assert "is started with 128 threads, and takes 64" in project.run("./a.out", "more").stderr
    assert "needs `--enable-simt`" in project.refusal("--npu-arch=dav-3510", "k.asc")


def test_two_flags_give_the_rest_of_ub_to_the_kernel(project):
    flags = ["--cce-disable-asc-reserved-ubuf", "--cce-disable-vf-stack-reserved-ubuf"]
    project.build(
        """__global__ __vector__ void take(__gm__ int* x, int more) {
            AscendC::TPipe pipe;
            AscendC::TBuf<> all;
            pipe.InitBuffer(all, ASC_UB_SIZE + more);
            all.Get<int>().SetValue(65535, ASC_UB_SIZE >> 10);
            *x = all.Get<int>().GetValue(65535);
        }
        int main(int words, char**) {
            DeviceArray<int, 1> x;
            take<<<1>>>(x.data, words - 1);
            return x.print();
        }""",
        "--npu-arch=dav-3510",
        *flags,
    )
    assert project.numbers() == [256]
    assert "but it has 262144" in project.run("./a.out", "more").stderr
