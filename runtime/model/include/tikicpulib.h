// The calls with which a host program of CANN's CPU debugging mode runs its kernels.
#pragma once

#include "kernel_operator.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE };

namespace AscendC {

using ::KernelMode;

// These end the process if they fail, since their callers test nothing.
ASC_MODEL_API void* GmAlloc(size_t size) noexcept;
ASC_MODEL_API void GmFree(void* ptr) noexcept;
ASC_MODEL_API void SetKernelMode(KernelMode mode) noexcept;

}  // namespace AscendC

namespace asc_model {

ASC_MODEL_API void run_or_exit(Kernel, int64_t blocks, const void* arguments) noexcept;

template <typename Function, typename... Values>
void run_for_debugging(const char* file, Function function, int64_t blocks, Values... values) {
    const auto call = [=] { function(values...); };
    const auto run = [](const char* closure) { (*reinterpret_cast<decltype(&call)>(closure))(); };
    run_or_exit({run, sizeof call, file}, blocks, &call);
}

}  // namespace asc_model

#define ICPU_RUN_KF(...) asc_model::run_for_debugging(__FILE__, __VA_ARGS__)
#define ICPU_SET_TILING_KEY(key) asc_model::set_tiling_key(key)
