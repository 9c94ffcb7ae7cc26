// The arithmetic of a product, from the fractals of L0A and L0B to those of L0C.
#pragma once

#include <algorithm>
#include <vector>

#include "cube/fractals.h"
#include "simd/matrix.h"

namespace asc_model::cube {

// float32 holds the sum of so many products of bytes exactly.
inline constexpr int64_t kExactTerms = 256;

// Working space that is kept from call to call. No core is suspended while it uses one.
class Workspace {
public:
    float* floats(int64_t count) {
        lines_.resize(std::max<size_t>(lines_.size(), ceil_div(count, simd::kPanelColumns)));
        return reinterpret_cast<float*>(lines_.data());
    }

private:
    struct alignas(kCacheLineBytes) Line {
        float values[simd::kPanelColumns];
    };
    std::vector<Line> lines_;
};

// How a product's matrices lie. It covers whole fractals of the result, and exactly `depth` terms.
struct Shape {
    int64_t rows;    // Padded to whole fractals, unless there is only one.
    int64_t panels;  // The result's columns, in sixteens.
    int64_t depth;
    Layout left;
    Layout right;  // Of the right matrix's transpose.

    // The elements from one panel of the result to the next.
    int64_t panel_stride() const { return round_up(rows, kFractalRows) * kFractalRows; }
};

// How float32 operands are rounded first.
struct Hf32 {
    int mantissa_bits;  // 23 for not at all.
    bool ties_to_zero;
};

inline Hf32 hf32_of(bool on, bool ties_to_zero, bool is_950) {
    return {!on ? 23 : is_950 ? 10 : 11, ties_to_zero};
}

void widen_operand(DType, float* to, const std::byte* from, int64_t count, Hf32);

struct Factors {
    const Operand& left;
    const Operand& right;
    Hf32 hf32;
    const uint8_t* sparse_indices;  // Of `right`, if it holds two of every four rows.
};

// result = left right, or result += left right.
void compute(const Shape&, const Operand& result, const Factors&, bool accumulates, bool saturates);

}  // namespace asc_model::cube
