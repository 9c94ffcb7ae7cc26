// The span kernels for AVX-512.
#if defined(__x86_64__)

// Shared headers come before the target changes, so that their inline functions run anywhere.
#include <immintrin.h>

#include "simd/kernels.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))), \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl")
#endif

#define ASC_SIMD_LANES 16
#include "simd/kernels/table.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

namespace asc_model::simd {

constexpr Kernels kAvx512Kernels = make_kernels();

}  // namespace asc_model::simd

#endif
