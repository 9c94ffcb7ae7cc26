// The tiles of a share, in the order in which the chip computes them.
#pragma once

#include <algorithm>

#include "instruction/nest.h"
#include "matmul/state.h"

namespace asc_model::matmul {

inline int64_t slices_of(const State& state) {
    return state.config.isPartialOutput ? ceil_div(state.tiling.singleCoreK, state.tiling.baseK)
                                        : 1;
}

inline int64_t tiles_of(const State& state) {
    const TCubeTiling& tiling = state.tiling;
    return bounded_product(ceil_div(tiling.singleCoreM, tiling.baseM) * slices_of(state),
                           ceil_div(tiling.singleCoreN, tiling.baseN));
}

// The tiles run along the first axis, in bands of `step` tiles of the other.
inline Block tile_at(const State& state, int64_t turn) {
    const TCubeTiling& tiling = state.tiling;
    const bool m_first = tiling.iterateOrder != 1;
    const int64_t high = ceil_div(tiling.singleCoreM, tiling.baseM),
                  wide = ceil_div(tiling.singleCoreN, tiling.baseN);
    const int64_t along = m_first ? high : wide, across = m_first ? wide : high;
    const int64_t step = std::max(m_first ? tiling.stepN : tiling.stepM, 1);
    const int64_t slice = turn % slices_of(state), tile = turn / slices_of(state);
    const int64_t band = tile / (along * step) * step, within = tile % (along * step);
    const int64_t breadth = std::min(step, across - band);
    const int64_t first = within / breadth, second = band + within % breadth;
    const auto span = [](int64_t number, int64_t base, int64_t length) {
        return Span{number * base, std::min(base, length - number * base)};
    };
    return {span(m_first ? first : second, tiling.baseM, tiling.singleCoreM),
            span(m_first ? second : first, tiling.baseN, tiling.singleCoreN),
            span(slice, state.config.isPartialOutput ? tiling.baseK : tiling.singleCoreK,
                 tiling.singleCoreK)};
}

// A triangle is made of whole tiles, and has those on the diagonal.
inline bool is_left_out(const State& state, const Block& tile) {
    const int64_t row = tile.rows.first / state.tiling.baseM;
    const int64_t column = tile.columns.first / state.tiling.baseN;
    return (state.policy == Policy::UpperTriangle && row > column) ||
           (state.policy == Policy::LowerTriangle && row < column);
}

}  // namespace asc_model::matmul
