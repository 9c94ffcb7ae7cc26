// The matrix product, a tile at a time. A tile's sums stay in registers over the whole depth.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

constexpr int kPacksInPanel = kPanelColumns / kLanes;
// Twelve sums hide the latency of two adders, and leave four of sixteen registers for operands.
constexpr int kTileRows = 12 / kPacksInPanel;

template <bool ExactTerms>
F32 add_term(F32 sum, F32 a, F32 b) {
#if ASC_SIMD_LANES == 16
    if constexpr (ExactTerms) return _mm512_fmadd_ps(a, b, sum);
#elif ASC_SIMD_LANES == 8
    if constexpr (ExactTerms) return _mm256_fmadd_ps(a, b, sum);
#endif
    return sum + a * b;
}

template <bool ExactTerms, int Rows>
void multiply_tile(const Product& product, const float* a, const float* b, float* c) {
    const int64_t a_stride = product.a_row_stride, b_stride = product.b.row_stride,
                  c_stride = product.c.row_stride;
    F32 sums[Rows * kPacksInPanel];
#pragma GCC unroll 12
    for (int i = 0; i < Rows * kPacksInPanel; ++i) {
        const float* const row = c + i / kPacksInPanel * c_stride;
        sums[i] = product.accumulates ? load<float>(row, i % kPacksInPanel * kLanes) : F32{};
    }
    for (const float* const end = a + product.depth; a != end; ++a, b += b_stride) {
#pragma GCC unroll 12
        for (int i = 0; i < Rows * kPacksInPanel; ++i) {
            sums[i] = add_term<ExactTerms>(sums[i], splat(a[i / kPacksInPanel * a_stride]),
                                           load<float>(b, i % kPacksInPanel * kLanes));
        }
    }
#pragma GCC unroll 12
    for (int i = 0; i < Rows * kPacksInPanel; ++i) {
        store(c + i / kPacksInPanel * c_stride, i % kPacksInPanel * kLanes, canonical(sums[i]));
    }
}

// The rows from `row` on, in tiles of `Rows` and then in ever shorter ones.
template <bool ExactTerms, int Rows = kTileRows>
void multiply_panel(const Product& product, const float* b, float* c, int64_t row = 0) {
    for (; row + Rows <= product.rows; row += Rows) {
        multiply_tile<ExactTerms, Rows>(product, product.a + row * product.a_row_stride, b,
                                        c + row * product.c.row_stride);
    }
    if constexpr (Rows > 1) multiply_panel<ExactTerms, Rows * 2 / 3>(product, b, c, row);
}

void multiply_panels(const Product& product) {
    for (int64_t panel = 0; panel < product.panels; ++panel) {
        const float* const b = product.b.data + panel * product.b.panel_stride;
        float* const c = product.c.data + panel * product.c.panel_stride;
        product.exact_terms ? multiply_panel<true>(product, b, c)
                            : multiply_panel<false>(product, b, c);
    }
}

}  // namespace
}  // namespace asc_model::simd
