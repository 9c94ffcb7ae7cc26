// Sorts short runs with no branch, by counting for each element how many come before it.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

// `run` is a multiple of kGroup, and no rank is the least int32.
void rank_runs(uint32_t* order, const int32_t* ranks, size_t count, size_t run) {
    for (size_t first = 0; first < count; first += run) {
        for (size_t i = first; i < first + run; i += kLanes) {
            const I32 own = load<int32_t>(ranks, i);
            // A comparison gives -1 where it holds. An earlier element also wins a tie.
            I32 places = {};
            for (size_t j = first; j < i; ++j) places -= ranks[j] > own - 1;
            for (int32_t j = 0; j < int32_t{kLanes}; ++j)
                places -= ranks[i + j] > own + (lane_numbers() > j);
            for (size_t j = i + kLanes; j < first + run; ++j) places -= ranks[j] > own;
            for (size_t lane = 0; lane < kLanes; ++lane) order[first + places[lane]] = i + lane;
        }
    }
}

}  // namespace
}  // namespace asc_model::simd
