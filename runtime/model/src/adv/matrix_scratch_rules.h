// The `scratch` words of the reductions, selections and quantisations, which depend on a shape.
#pragma once

#include "adv/scratch_rules.h"

namespace asc_model::scratch {

constexpr int64_t in_blocks(int64_t count) { return round_up(count, kBlockBytes); }

// The greatest power of two that is at most `count`.
constexpr int64_t power_within(int64_t count) {
    return count < 2 ? 1 : 2 * power_within(count / 2);
}

// What is left of `count` items after the first step of a tree.
constexpr int64_t halved(int64_t count) { return power_within(count - 1); }

constexpr Need row_sums(Of of, int64_t columns) {
    return bytes(of, in_blocks(ceil_div(columns * of.width, kRepeatBytes) * of.width));
}

constexpr Need row_means(Of of, int64_t columns, int64_t sum_width) {
    const int64_t widened = sum_width > of.width ? in_blocks(columns * of.width) * 2 : 0;
    const int64_t size = in_blocks(ceil_div(columns * sum_width, kRepeatBytes)) + widened;
    return {size, size, 1};
}

constexpr Need xor_sum(Of of, bool reuse) {
    const int64_t size = (3 - reuse) * of.temporary();
    return {size, size, 3 - reuse, 0, reuse};
}

constexpr Need running_sums(Of of, int64_t rows, int64_t columns, bool along_rows) {
    if (!along_rows) return bytes(of, of.is_wide() ? 0 : rows * columns * 4);
    const int64_t row = columns * (of.is_wide() ? 8 : 6);  // It transposes 16 at a time.
    return {16 * row, round_up(rows, 16) * row};
}

// A reduction of one axis of a matrix.
struct Axis {
    int64_t rows, columns;
    bool is_last;
    bool reuse;

    // `size` is what it needs for the last axis, if it may not work in its source.
    constexpr Need need(Of of, int64_t size) const {
        size = is_last ? size : halved(rows) * in_blocks(columns * of.width);
        return reuse ? Need{0, 0, 0, 0, true} : bytes(of, size);
    }
    constexpr int64_t first_step() const {
        return rows > 1 ? halved(columns) : power_within(columns);
    }
};

// `Pattern` is the kernel's enum, or the host's.
template <typename Shape, typename Pattern>
constexpr Axis axis_of(const Shape& shape, Pattern pattern, bool reuse) {
    return {shape[0], shape[1], pattern == Pattern::AR, reuse};
}

constexpr Need extremes(Of of, Axis axis) {
    const int64_t row = axis.columns * of.width;
    return axis.need(of, axis.rows * (row <= kBlockBytes   ? 0
                                      : row < kRepeatBytes ? kBlockBytes
                                                           : kRepeatBytes));
}

constexpr Need sums(Of of, Axis axis) {
    return axis.need(of, axis.columns <= 64 ? 0 : axis.rows * axis.first_step() * 4);
}

constexpr Need products(Of of, Axis axis) {
    Need need =
        axis.need(of, std::max(axis.first_step() * 4, kBlockBytes) + axis.rows * kBlockBytes);
    if (axis.is_last) need.most = need.least += kRepeatBytes;
    return need;
}

constexpr Need truths(Of of, Axis axis) {
    if (of.width != 1 || !axis.is_last) return extremes(of, axis);
    return bytes(of, 2 * in_blocks(axis.columns) + axis.rows * kBlockBytes);
}

// A mask of `mask_width` bytes is copied if its rows are longer than the source's, and must last.
constexpr Need selection(Of, int64_t elements, int64_t mask_width, bool copies_mask) {
    const int64_t mask = copies_mask ? in_blocks(elements * mask_width) : 0;
    const auto for_part = [&](int64_t part) {
        return std::max<int64_t>(1024, 2 * in_blocks(part) + 512) + mask;
    };
    return {for_part(std::min<int64_t>(elements, 4096)), for_part(elements)};
}

constexpr Need quantization(Of of) {
    return {2 * kRepeatBytes, in_blocks(2 * std::max(of.elements, kRepeatBytes)), 2};
}

// The scales in float32, and one row or all of them.
constexpr Need dequantization(Of, int64_t rows, int64_t columns) {
    const int64_t fixed = kRepeatBytes + kBlockBytes + 4 * columns;
    return {fixed + 4 * columns, fixed + 4 * rows * columns, 1, fixed};
}

// Only a result of bfloat16 is computed in float32.
constexpr Need anti_quantization(Of of, bool widens, int64_t scales, bool transposed, int64_t k) {
    if (!widens) return {};
    if (scales == 1) return {1024, std::max<int64_t>(1024, 4 * of.elements), 1};
    return bytes(of, transposed ? 80 * 4 * scales : 8 * scales + kRepeatBytes * k);
}

}  // namespace asc_model::scratch
