// Cuts the rows of a softmax into rounds. The host and a kernel's constant expressions share it.
#pragma once

#include <stdint.h>

namespace asc_model::rounds {

// A basic block has a multiple of these rows and columns.
constexpr bool is_basic(int64_t rows, int64_t columns) {
    return rows % 8 == 0 && columns % 64 == 0;
}

// The most rows, up to `fit`, that make equal basic blocks of under 16,384 elements.
constexpr int64_t even_rows(int64_t rows, int64_t columns, int64_t fit) {
    if (fit <= 8 || !is_basic(rows, columns)) return fit;
    for (fit -= fit % 8; rows % fit != 0;) fit -= 8;
    while (fit > 1 && fit * columns >= 16384) fit /= 2;
    return fit;
}

// Rounds of at most `fit` rows. All but the last have a multiple of `unit`, if so many fit.
template <typename Tiling>
constexpr Tiling of(int64_t rows, int64_t columns, int64_t statistic_width, int64_t fit, bool even,
                    int64_t unit = 8) {
    fit = fit < rows ? fit : rows;
    if (even) fit = even_rows(rows, columns, fit);
    if (fit < rows && fit > unit) fit -= fit % unit;
    Tiling tiling;
    if (fit <= 0) return tiling;
    tiling.srcM = tiling.outMaxM = rows;
    tiling.srcK = tiling.splitK = columns;
    tiling.outMaxK = tiling.reduceK = 32 / statistic_width;
    tiling.splitM = tiling.reduceM = fit;
    tiling.rangeM = rows / fit;
    tiling.tailM = rows % fit;
    tiling.srcSize = rows * columns;
    tiling.splitSize = fit * columns;
    tiling.tailSplitSize = tiling.tailM * columns;
    tiling.outMaxSize = rows * tiling.reduceK;
    tiling.reduceSize = fit * tiling.reduceK;
    tiling.tailReduceSize = tiling.tailM * tiling.reduceK;
    return tiling;
}

// The bytes of scratch space for each row of a round of SoftmaxFlashV2.
constexpr int64_t flash_v2_row(int64_t columns, int64_t width, int64_t statistic_width,
                               bool basic) {
    const int64_t block = 32 / statistic_width;
    const int64_t widened = width == 2 ? columns + (basic ? 0 : block) : 0;
    return 4 * (widened + block + (basic && columns == 1024 ? 128 : 64));
}

template <typename Tiling>
constexpr Tiling flash_v2(int64_t rows, int64_t columns, int64_t width, int64_t statistic_width,
                          int64_t space, bool basic, bool nz, bool packed) {
    basic = basic && !nz && is_basic(rows, columns);
    const int64_t row =
        nz ? 4 * (columns + 48) : flash_v2_row(columns, width, statistic_width, basic);
    return of<Tiling>(rows, columns, statistic_width, space / row, basic, packed ? 32 / width : 8);
}

}  // namespace asc_model::rounds
