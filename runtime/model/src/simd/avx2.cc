// The span kernels for AVX2.
#if defined(__x86_64__)

// Shared headers come before the target changes, so that their inline functions run anywhere.
#include <immintrin.h>

#include "simd/kernels.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,f16c,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,f16c,fma")
#endif

#define ASC_SIMD_LANES 8
#include "simd/kernels/table.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

namespace asc_model::simd {

constexpr Kernels kAvx2Kernels = make_kernels();

}  // namespace asc_model::simd

#endif
