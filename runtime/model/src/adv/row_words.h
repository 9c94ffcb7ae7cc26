// What the `scratch` phrases of the row-wise calls ask of their arguments.
#pragma once

#include "adv/normalization_scratch_rules.h"
#include "adv/rearrangement_scratch_rules.h"
#include "asc_model/handles.h"

namespace asc_model::adv {

// A shape of any rank, as rows of its last dimension.
inline scratch::Table flattened(const uint32_t* shape, int rank) {
    if (rank == 0) return {0, 0};
    int64_t rows = 1;
    for (int i = 0; i + 1 < rank; ++i) rows = scratch::product(rows, shape[i]);
    return {rows, shape[rank - 1]};
}

inline bool is_empty(const AscendC::SoftMaxShapeInfo& info) {
    return info.srcM == 0 || info.srcK == 0;
}

inline scratch::Table padded(const LocalHandle& src, const AscendC::SoftMaxShapeInfo& info) {
    if (!is_empty(info) || !src.shape) return {info.srcM, info.srcK};
    return flattened(src.shape->shape, src.shape->shapeDim);
}

// Whether each statistic is one element, rather than a block.
inline bool is_packed(const AscendC::SoftmaxConfig& config) {
    return config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
}

template <typename Tiling>
scratch::Table rows_of(const Tiling& tiling) {
    return {scratch::product(tiling.bLength, tiling.sLength), tiling.hLength};
}

inline scratch::Table groups_of(const AscendC::tiling::GroupNormTiling& tiling) {
    return {scratch::product(tiling.n, tiling.g), scratch::product(tiling.d, tiling.hwAlignSize)};
}

// Where a tiling's last temporary ends.
template <typename Tiling>
int64_t floats_of(const Tiling& tiling) {
    return tiling.firstTmpStartPos + scratch::product(tiling.numberOfTmpBuf, tiling.oneTmpSize);
}

inline int64_t number_of(AscendC::TransposeType kind) { return static_cast<int64_t>(kind); }

inline bool is_small(AscendC::TopKMode mode) { return mode == AscendC::TopKMode::TOPK_NSMALL; }

inline bool is_merged(const AscendC::SortConfig& config) {
    return config.type == AscendC::SortType::MERGE_SORT;
}

inline scratch::Selection selection_of(const AscendC::TopKConfig& config, DType dtype, bool reuse) {
    const bool is_unsigned = dtype == DType::UInt8 || dtype == DType::UInt16 ||
                             dtype == DType::UInt32 || dtype == DType::UInt64;
    return {config.algo == AscendC::TopKAlgo::RADIX_SELECT, config.sorted, !is_unsigned, reuse};
}

}  // namespace asc_model::adv
