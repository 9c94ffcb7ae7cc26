// Matrices that are cut into fractals: 16 rows of 32 bytes, one after another.
#pragma once

#include "instruction/instruction.h"
#include "instruction/nest.h"

namespace asc_model::cube {

inline constexpr int64_t kFractalRows = 16;
inline constexpr int64_t kFractalBytes = kFractalRows * kBlockBytes;

// The columns of a fractal. Ascend C calls it C0.
constexpr int64_t columns_of(DType dtype) { return kBlockBytes * 8 / bits_of(dtype); }

// The side of the least square that is made of whole fractals.
constexpr int64_t square_of(DType dtype) { return std::max(kFractalRows, columns_of(dtype)); }

// Where the fractals of a matrix lie.
struct Layout {
    int64_t high;  // In fractals.
    int64_t wide;
    int64_t down;  // The bytes from a fractal to the one below it, and to the one on its right.
    int64_t across;

    // Row after row of fractals, with no gap.
    static constexpr Layout zz(int64_t high, int64_t wide) {
        return {high, wide, wide * kFractalBytes, kFractalBytes};
    }
    // Column after column. The layout Zn of a matrix is the layout Nz of its transpose.
    static constexpr Layout nz(int64_t high, int64_t wide) {
        return {high, wide, kFractalBytes, high * kFractalBytes};
    }

    // The offset of a byte of a row.
    constexpr int64_t at(int64_t row, int64_t byte) const {
        return row / kFractalRows * down + row % kFractalRows * kBlockBytes +
               byte / kBlockBytes * across + byte % kBlockBytes;
    }

    // The bytes of the matrix, if it starts at `offset`.
    Nest nest(int64_t offset = 0) const {
        return Nest::of_any_strides(offset, kFractalBytes, {{wide, across}, {high, down}});
    }
};

// The source is made of whole squares.
void transpose(DType, std::byte* dst, const Layout& to, const std::byte* src, const Layout& from);

}  // namespace asc_model::cube
