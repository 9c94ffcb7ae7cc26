// The scratch rules of the normalisations.
#pragma once

#include "adv/row_scratch_rules.h"

namespace asc_model::scratch {

// DeepNorm spans a row with a stride of at most 255 blocks.
constexpr int64_t kDeepNormColumns = 2040;

constexpr int64_t layer_norm_copies(Of of, bool reuse) { return reuse && of.is_wide() ? 2 : 3; }

// `tiled` is how many floats the call's tiling has laid its temporaries out in.
constexpr Need layer_norm(Of of, Table src, bool reuse, int64_t tiled = 0) {
    Need need = by_rows(src.rows, layer_norm_copies(of, reuse) * round_up(src.columns, 8),
                        2 * round_up(src.rows, 8));
    if (!of.is_950()) need.least = std::max(need.least, 4 * tiled);
    return need;
}

// Its type is that of gamma and beta, which are widened if they are narrow.
constexpr Need normalize(Of of, Table src) {
    if (of.is_950()) return {};
    const int64_t rows = round_up(src.rows, 8);
    return in_floats(std::max(rows, (of.is_wide() ? 2 : 4) * src.columns),
                     2 * (rows + 1) * src.columns);
}

constexpr Need separate_layer_norm(Of of, Table src, int64_t width, bool rstd) {
    if (of.is_950()) {
        const int64_t partial_sums = round_up(ceil_div(src.columns, kFloatsPerRepeat), 128);
        return in_floats(partial_sums + (rstd ? 1 : 2) * src.rows, 0);
    }
    const Need rest = normalize({of.npu_arch, 0, width}, src);
    const int64_t variances = 4 * round_up(src.rows, 8);
    return {rest.least + variances, rest.most + variances};
}

constexpr int64_t rms_norm_copies(Of of) { return of.is_wide() ? 1 : 2; }

constexpr Need rms_norm(Of of, Table src) {
    const int64_t row = rms_norm_copies(of) * src.columns;
    return in_floats(row + 8, src.rows * row + round_up(src.rows, per_block(of.width)));
}

// The least columns of a round.
constexpr int64_t batch_norm_strip(Of of, bool basic) {
    return basic ? kFloatsPerRepeat : per_block(of.width);
}

constexpr Need batch_norm(Of of, Table src, bool basic) {
    const int64_t statistics = 2 * round_up(src.columns, 8);
    return in_floats(3 * src.rows * batch_norm_strip(of, basic) + statistics,
                     3 * src.rows * src.columns + statistics);
}

constexpr int64_t gradient_copies(Of of, bool reuse) { return !of.is_wide() ? 9 : reuse ? 4 : 6; }

constexpr Need layer_norm_gradient(Of of, Table src, bool reuse) {
    if (of.is_950())
        return reuse && of.is_wide() ? Need{} : in_floats(2 * round_up(src.columns, 8), 0);
    const int64_t row = gradient_copies(of, reuse) * src.columns * of.width;
    return {std::min(src.rows, src.columns) * row, product(std::max(src.rows, src.columns), row)};
}

constexpr Need weight_gradients(Of of, Table src) {
    return by_rows(src.rows, (of.is_wide() ? 2 : 4) * src.columns);
}

constexpr Need welford_update(Of of, int64_t lanes, bool reuse) {
    if (of.is_950()) return {};
    const int64_t count = of.is_wide() ? 2 - reuse : 3;
    return by_rows(ceil_div(lanes, kFloatsPerRepeat), count * kFloatsPerRepeat);
}

constexpr Need welford_finalize(Of of, int64_t lanes) {
    if (!of.is_950()) return in_floats(4 * kFloatsPerRepeat, 2 * (kFloatsPerRepeat + lanes));
    int64_t folded = 1;
    while (2 * folded <= lanes) folded *= 2;
    return in_floats(lanes + round_up(folded / kFloatsPerRepeat, 128), 0);
}

}  // namespace asc_model::scratch
