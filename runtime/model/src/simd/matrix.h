// The product and the transpose of matrices, with the same bits on every host.
#pragma once

#include <cstddef>
#include <cstdint>

namespace asc_model::simd {

constexpr int64_t kPanelColumns = 16;

// A matrix in panels of 16 columns. Strides count elements. A row-major matrix has a
// `panel_stride` of 16, and a packed one, which is quicker to read, a `row_stride` of 16.
template <typename Element>
struct Panels {
    Element* data;
    int64_t row_stride;
    int64_t panel_stride;
};

// c = a b, or c += a b. Each element of `c` takes its terms one after another.
struct Product {
    int64_t rows;    // Of `a` and `c`.
    int64_t panels;  // Of `b` and `c`.
    int64_t depth;   // The columns of `a`, and the rows of `b`.

    const float* a;
    int64_t a_row_stride;
    Panels<const float> b;
    Panels<float> c;

    bool accumulates = false;
    // Whether float32 holds every term exactly, as it does those of float16 and 8-bit integers. A
    // fused multiply-add then gives the same bits, and is used where the host has one.
    bool exact_terms = false;
};

// It is quickest while a panel of `b` fits the first cache and `a` the second. For more than a
// depth of 256 or so, multiply block by block.
void multiply(const Product&);

// Elements have `width` bytes: 1, 2 or 4. Strides count bytes. The source has `rows` and `columns`,
// each of which fills a multiple of 16 bytes. It does not overlap the destination.
void transpose(size_t width, void* dst, int64_t dst_stride, const void* src, int64_t src_stride,
               int64_t rows, int64_t columns);

}  // namespace asc_model::simd
