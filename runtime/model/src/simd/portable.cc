// The span kernels for the 128-bit vectors that every host has: SSE2 or NEON.
#include "simd/kernels.h"

#define ASC_SIMD_LANES 4
#include "simd/kernels/table.h"

namespace asc_model::simd {

constexpr Kernels kPortableKernels = make_kernels();

}  // namespace asc_model::simd
