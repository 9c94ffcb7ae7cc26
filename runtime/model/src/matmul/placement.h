// Where the elements of a matrix lie, in each format.
#pragma once

#include "cube/fractals.h"
#include "instruction/nest.h"
#include "instruction/scalar.h"
#include "matmul/state.h"

namespace asc_model::matmul {

// Where the elements of a matrix lie, counted from its tensor's first. In NZ, its columns are cut
// into strips, and each strip has all its rows.
struct Placement {
    int64_t offset;
    int64_t row_stride;
    int64_t strip = 0;  // Its columns, or zero if the rows are whole.
    int64_t strip_stride = 0;

    static Placement in_strips(int64_t offset, int64_t rows, int64_t strip) {
        return {offset, strip, strip, rows * strip};
    }
};

// Of an operand, or of a result, that has so many rows and columns in memory.
inline Placement operand_placement(const Type& type, int64_t offset, int64_t rows,
                                   int64_t columns) {
    if (type.format != CubeFormat::NZ) return {offset, columns};
    return Placement::in_strips(offset, round_up(rows, cube::kFractalRows),
                                cube::columns_of(type.T));
}

inline Placement result_placement(const State& state, int64_t offset, int64_t rows,
                                  int64_t columns) {
    const Type& type = state.result_type;
    const int64_t in_block = cube::columns_of(type.T);
    if (type.format == CubeFormat::ND_ALIGN) return {offset, round_up(columns, in_block)};
    if (type.format != CubeFormat::NZ) return {offset, columns};
    const bool splits = state.config.isEnableChannelSplit && type.T == DType::Float32;
    return Placement::in_strips(offset, rows,
                                splits ? in_block : std::max(in_block, cube::kFractalRows));
}

inline int64_t bounded_bytes(DType dtype, int64_t count) {
    return bytes_of(dtype, bounded_offset(count));
}

// A part of a matrix that is in strips takes whole ones.
inline Nest nest_of(const Placement& at, DType dtype, Span rows, Span columns) {
    const int64_t start = at.offset + bounded_product(rows.first, at.row_stride);
    const Nest::Loop down{rows.count, bounded_bytes(dtype, at.row_stride)};
    if (at.strip == 0) {
        return {bounded_bytes(dtype, start + columns.first),
                ceil_div(columns.count * bits_of(dtype), 8),
                {down}};
    }
    const int64_t first = columns.first / at.strip;
    const int64_t strips = ceil_div(columns.first + columns.count, at.strip) - first;
    return {bounded_bytes(dtype, start + bounded_product(first, at.strip_stride)),
            bytes_of(dtype, at.strip),
            {down, {strips, bounded_bytes(dtype, at.strip_stride)}}};
}

// Calls `visit(element, done, count)` with each contiguous piece of a row's columns.
template <typename Visit>
void for_each_piece(const Placement& at, int64_t row, Span columns, Visit visit) {
    const int64_t start = at.offset + bounded_product(row, at.row_stride);
    if (at.strip == 0) return visit(start + columns.first, 0, columns.count);
    for (int64_t done = 0; done < columns.count;) {
        const int64_t column = columns.first + done, within = column % at.strip;
        const int64_t count = std::min(at.strip - within, columns.count - done);
        visit(start + bounded_product(column / at.strip, at.strip_stride) + within, done, count);
        done += count;
    }
}

}  // namespace asc_model::matmul
