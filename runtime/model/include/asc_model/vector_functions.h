// Starts the 950's SIMD vector functions.
#pragma once

#include "asc_model/compiler.h"
#include "asc_model/core_kinds.h"
#include "asc_model/site.h"

namespace asc_model {

// A SIMD vector function runs while one lives. The compiler driver puts one in each such function.
class ASC_MODEL_API SimdScope {
public:
    explicit SimdScope(Site = Site::here()) noexcept;
    SimdScope(const SimdScope&) = delete;
    ~SimdScope();
};

}  // namespace asc_model

#if !defined(__NPU_ARCH__) || __NPU_ARCH__ == 3510

// It is no candidate for a SIMT function's call, which starts with the threads.
template <auto function, typename... Arguments>
ASC_MODEL_INLINE auto asc_vf_call(Arguments&&... arguments) -> decltype(function(arguments...)) {
    if (ASCEND_IS_AIV) function(arguments...);
}

#endif
