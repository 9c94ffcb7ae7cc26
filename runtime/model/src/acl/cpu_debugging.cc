// CANN's CPU debugging calls, on top of ACL.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "acl/acl.h"
#include "tikicpulib.h"

namespace {

std::atomic<KernelMetaType> kernel_type = KERNEL_TYPE_MIX_AIC_1_2;

void insist_on(aclError status, const char* call) {
    if (status == ACL_SUCCESS) return;
    std::fprintf(stderr, "%s: %s\n", call, aclGetRecentErrMsg());
    std::exit(EXIT_FAILURE);
}

}  // namespace

void* AscendC::GmAlloc(size_t size) noexcept {
    void* address = nullptr;
    insist_on(aclrtMalloc(&address, size, ACL_MEM_MALLOC_HUGE_FIRST), "GmAlloc");
    return address;
}

void AscendC::GmFree(void* ptr) noexcept { insist_on(aclrtFree(ptr), "GmFree"); }

void AscendC::SetKernelMode(KernelMode mode) noexcept {
    kernel_type = mode == KernelMode::AIC_MODE   ? KERNEL_TYPE_AIC_ONLY
                  : mode == KernelMode::AIV_MODE ? KERNEL_TYPE_AIV_ONLY
                                                 : KERNEL_TYPE_MIX_AIC_1_2;
}

void asc_model::run_or_exit(Kernel kernel, int64_t blocks, const void* arguments) noexcept {
    kernel.type = kernel_type;
    const auto count = static_cast<uint32_t>(std::clamp<int64_t>(blocks, 0, UINT32_MAX));
    insist_on(aclrtLaunchKernelWithHostArgs(&kernel, count, nullptr, nullptr,
                                            const_cast<void*>(arguments), kernel.argument_bytes,
                                            nullptr, 0),
              "ICPU_RUN_KF");
    insist_on(aclrtSynchronizeDevice(), "ICPU_RUN_KF");
}
