// The scratch rules of padding, broadcasting, sorting and transposing.
#pragma once

#include "adv/row_scratch_rules.h"

namespace asc_model::scratch {

constexpr Need exactly(int64_t size) { return {size, size}; }

// Each element is spread to a block, in two buffers, 16 or more at a time.
constexpr Need padding(Of, Table src) {
    return {2 * 16 * kBlockBytes, 2 * round_up(src.rows * src.columns, 16) * kBlockBytes};
}

constexpr Need unpadding(Of of, Table src) { return of.is_310p() ? padding(of, src) : Need{}; }

constexpr Need broadcasting(Of of, Table dst, Table src) {
    if (of.is_950()) return {};
    const int64_t from = src.rows * src.columns, to = dst.rows * dst.columns;
    // Bytes are widened to float16, and narrowed again.
    const int64_t widened = of.width == 1 ? 2 * (round_up(from, 16) + round_up(to, 16)) : 0;
    if (from == to || from == 1) return exactly(widened ? widened + kBlockBytes : 0);
    if (src.columns != 1) return exactly(widened + kBlockBytes);
    const int64_t width = std::max<int64_t>(of.width, 2), block = per_block(width);
    if (of.is_310p()) {
        return {widened + kBlockBytes * (1 + ceil_div(dst.columns, 8)),
                widened + kBlockBytes * (1 + ceil_div(dst.columns, 8)) + to * width};
    }
    const int64_t row = dst.columns % block == 0 ? 0 : round_up(dst.columns, block) * width;
    const int64_t least = widened + block * (kBlockBytes + row);
    return {least, std::max(least, widened + round_up(dst.rows, 8) * kBlockBytes + dst.rows * row)};
}

constexpr Need top_k(Of of, Table src, bool small, bool has_indices, bool largest) {
    const int64_t count = small ? src.rows * src.columns : src.columns,
                  indices = has_indices ? 0 : 4;
    if (of.is_310p()) return exactly(count * (16 * of.width + (small ? 0 : 4)));
    if (!small) return exactly(count * (16 + indices));
    if (of.is_950()) return exactly(count * (8 + indices));
    return exactly(count * (8 + indices + (largest ? 0 : 4)) + 64);
}

// `index_width` is 0 if the call gives no indices.
constexpr Need sorting(Of of, int64_t count, bool merged, bool reuse, int64_t index_width,
                       bool has_indices) {
    if (merged) return exactly(8 * count);
    const int64_t own_indices = has_indices ? 0 : index_width;
    const int64_t copies = own_indices + (reuse ? 0 : of.width + index_width - own_indices);
    return exactly(512 + round_up(count, 32) * (of.width == 1 ? 7 - own_indices / 2 : 7 + copies));
}

struct Selection {
    bool by_radix, sorted, is_signed, reuse;
};

constexpr Need configured_top_k(Of of, Table src, int64_t k, bool small, bool has_indices,
                                bool largest, Selection how) {
    if (!how.by_radix) return top_k(of, src, small, has_indices, largest);
    const int64_t keys = of.width * std::max<int64_t>(src.columns, of.width == 8 ? 256 : 0);
    const int64_t flipped = !how.reuse && (how.is_signed || !largest) ? of.width * src.columns : 0;
    const int64_t indices = has_indices ? 0 : 4 * src.columns * (small ? src.rows : 1);
    return exactly(keys + std::max<int64_t>(4 * src.columns, 512) + flipped + indices +
                   (how.sorted ? sorting(of, k, false, false, 4, true).least : 0));
}

// `kind` is the value of a TransposeType. `rows` is the third length of the shape.
constexpr Need transposing(Of of, int64_t kind, int64_t rows) {
    const int64_t fractal = 256 * of.width;
    if (kind == 1 || kind == 2) return {fractal, ceil_div(rows, 16) * fractal};
    return exactly(kind >= 3 && kind <= 6 ? 2 * fractal : 0);
}

// Between NCDHW and NDC1HWC0, or FRACTAL_Z_3D if `fractal`. Elements have 2 bytes.
constexpr Need converting(int64_t n, int64_t c, int64_t d, int64_t area, bool fractal,
                          bool to_plain) {
    const int64_t channel = 2 * d * round_up(area, 16), item = round_up(c, 16) * channel;
    if (!fractal) return exactly(item + (to_plain ? 512 : channel));
    const int64_t whole = round_up(n, 16) * item;
    if (to_plain) return exactly(n % 16 == 0 && c % 16 == 0 ? whole : 2 * whole);
    return exactly(whole + std::max(c * channel, 2 * d * area * round_up(n, 16)));
}

}  // namespace asc_model::scratch
