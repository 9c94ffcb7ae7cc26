// The scratch rules of the softmax family, and what all calls that work in rows of floats share.
#pragma once

#include "adv/scratch_rules.h"
#include "asc_model/softmax_rounds.h"

namespace asc_model::scratch {

// A matrix, with its padding.
struct Table {
    int64_t rows;
    int64_t columns;
};

// Of lengths that are not negative. One beyond every memory is as wrong as a greater one.
template <typename... Rest>
constexpr int64_t product(int64_t first, Rest... rest) {
    constexpr int64_t kLimit = int64_t{1} << 40;
    for (const int64_t factor : {static_cast<int64_t>(rest)...})
        first = factor > 0 && first > kLimit / factor ? kLimit : first * factor;
    return first;
}

constexpr int64_t per_block(int64_t width) { return kBlockBytes / width; }
constexpr int64_t kFloatsPerRepeat = kRepeatBytes / 4;

constexpr Need in_floats(int64_t least, int64_t most) {
    return {4 * least, 4 * std::max(least, most)};
}

// A round takes from one row to all of them. Each has `row` floats, and `fixed` more serve all.
constexpr Need by_rows(int64_t rows, int64_t row, int64_t fixed = 0) {
    return in_floats(row + fixed, rows * row + fixed);
}

// The floats that each row of a round takes.
constexpr int64_t softmax_row(int64_t columns, int64_t width) {
    return columns + per_block(width) + kFloatsPerRepeat;
}
constexpr int64_t flash_row(int64_t columns, int64_t width, bool update) {
    return update ? 2 * columns + 4 * per_block(width) : softmax_row(columns, width);
}
constexpr int64_t flash_v3_row(int64_t columns, int64_t statistic_width) {
    return 2 * columns + 5 * per_block(statistic_width) + kFloatsPerRepeat;
}
constexpr int64_t softmax_gradient_row(int64_t columns, int64_t width, bool front) {
    if (width == 2) return 3 * columns + 2 * per_block(width) + kFloatsPerRepeat;
    return softmax_row(columns, width) + (front ? 0 : per_block(width));
}

// The 950 takes all the rows in one round.
constexpr Need softmax_at_once(Table src, int64_t width, int64_t spare = 8) {
    const int64_t by_register =
        src.rows * (src.columns + spare) + 4 * kFloatsPerRepeat + round_up(src.rows, 8);
    return in_floats(std::max(by_register, src.rows * (src.columns + per_block(width))),
                     src.rows * softmax_row(src.columns, width));
}

constexpr Need softmax(Of of, Table src) {
    return of.is_950() ? softmax_at_once(src, of.width)
                       : by_rows(src.rows, softmax_row(src.columns, of.width));
}

constexpr Need flash(Of of, Table src, bool update) {
    if (!update) return softmax(of, src);
    if (!of.is_950()) return by_rows(src.rows, flash_row(src.columns, of.width, update));
    return in_floats(src.rows * (src.columns + per_block(of.width)),
                     src.rows * softmax_row(src.columns, of.width));
}

constexpr Need flash_v2(Of of, Table src, int64_t statistic_width, bool update, bool basic,
                        bool packed) {
    if (of.is_950() && !update) return softmax_at_once(src, statistic_width, basic ? 4 : 8);
    basic = basic && rounds::is_basic(src.rows, src.columns);
    const int64_t row = rounds::flash_v2_row(src.columns, of.width, statistic_width, basic) / 4;
    if (of.is_950()) {
        const int64_t blocks = !of.is_wide() && statistic_width == 4 ? 3 : 2;
        const int64_t each = blocks * per_block(statistic_width) + (of.is_wide() ? 0 : src.columns);
        const int64_t maxima = round_up(src.rows, kFloatsPerRepeat) * 4 / of.width;
        return in_floats(maxima + src.rows * each, src.rows * row);
    }
    int64_t most = src.rows;
    while (basic && most > 1 && most * src.columns >= 16384) most /= 2;
    // Packed statistics are written a block at a time, so a round fills one.
    const int64_t least = packed ? std::min(per_block(of.width), src.rows) : basic ? 8 : 1;
    return in_floats(least * row, most * row);
}

constexpr Need flash_v3(Of of, Table src, int64_t statistic_width, bool update) {
    if (!of.is_950()) return by_rows(src.rows, flash_v3_row(src.columns, statistic_width));
    const int64_t row = src.columns + kFloatsPerRepeat + (update ? per_block(statistic_width) : 0);
    return at_once(by_rows(src.rows, row));
}

constexpr Need softmax_gradient(Of of, Table src, bool front) {
    const int64_t row = softmax_gradient_row(src.columns, of.width, front);
    if (!of.is_950()) return by_rows(src.rows, row);
    return in_floats(round_up(src.rows, kFloatsPerRepeat) * (front ? 1 : 2), src.rows * row);
}

}  // namespace asc_model::scratch
