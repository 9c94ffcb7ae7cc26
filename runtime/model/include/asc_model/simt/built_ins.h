// What the device compiler has built in for SIMT.
#pragma once

#include "asc_model/core_kinds.h"
#include "asc_model/extremes.h"
#include "asc_model/simt/short_vectors.h"
#include "asc_model/simt/threads.h"

inline constexpr asc_model::simt::BuiltIn threadIdx{asc_model::simt::Variable::ThreadIdx};
inline constexpr asc_model::simt::BuiltIn blockDim{asc_model::simt::Variable::BlockDim};
inline constexpr asc_model::simt::BuiltIn blockIdx{asc_model::simt::Variable::BlockIdx};
inline constexpr asc_model::simt::BuiltIn gridDim{asc_model::simt::Variable::GridDim};
inline constexpr int32_t warpSize = 32;

template <auto function, typename... Arguments>
void asc_vf_call(asc_model::simt::Threads threads, Arguments&&... arguments) {
    if (ASCEND_IS_AIV) {
        const auto body = [&] { function(arguments...); };
        asc_model::simt::run_threads(threads.site, threads.shape, nullptr, body);
    }
}
