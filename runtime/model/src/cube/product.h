// The arithmetic of a product, from the fractals of L0A and L0B to those of L0C.
#pragma once

#include "cube/fractals.h"

namespace asc_model::cube {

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

struct Factors {
    const Operand& left;
    const Operand& right;
    Hf32 hf32;
    const uint8_t* sparse_indices;  // Of `right`, if it holds two of every four rows.
};

// result = left right, or result += left right.
void compute(const Shape&, const Operand& result, const Factors&, bool accumulates, bool saturates);

}  // namespace asc_model::cube
