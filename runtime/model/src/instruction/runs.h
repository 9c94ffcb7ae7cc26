// Cuts the work of a vector instruction into runs of neighbouring elements.
#pragma once

#include <algorithm>

#include "instruction/operand.h"

namespace asc_model {

// Calls `visit(first, end)` for each run of the lanes of `mask` that no block boundary breaks in
// any of the maps.
template <typename Visit, typename... Maps>
void for_each_lane_run(LaneMask mask, Visit&& visit, const Maps&... maps) {
    const auto unbroken = [](const LaneMap& map) {
        if (map.block_stride == kBlockBytes) return LaneMask::kLanes;
        return (static_cast<int>(kBlockBytes) * 8 / map.item_bits) << map.group_shift;
    };
    const int piece = std::min({unbroken(maps)...});  // A power of two.
    mask.for_each_run([&](int first, int end) {
        while (first < end) {
            const int stop = std::min(end, (first | (piece - 1)) + 1);
            visit(first, stop);
            first = stop;
        }
    });
}

// Calls `kernel(count, pointers...)`, with a pointer for each operand, until every active lane is
// done, in the order of repeats and lanes. Contiguous operands take a single call. A destination
// may be a source too, or lie a whole repeat or more before it.
template <typename Kernel, typename... Operands>
void for_each_run(const Lanes& lanes, Kernel&& kernel, const Operands&... operands) {
    if (lanes.repeats == 0) return;
    if (lanes.dense && (operands.footprint.map.packed && ...)) {
        kernel(lanes.count, operands.data...);
        return;
    }
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const auto run = [&](int first, int end) {
            kernel(int64_t{end - first}, operands.at(repeat, first)...);
        };
        for_each_lane_run(lanes.mask_of(repeat), run, operands.footprint.map...);
    }
}

// Calls `visit(range)` for the bytes of an operand's footprint, counted as its address is.
template <typename Visit>
void for_each_range(const Operand& operand, const Lanes& lanes, Visit&& visit) {
    if (operand.extent.empty()) return;
    const Footprint& footprint = operand.footprint;
    if (footprint.places) {
        for (const Range place : *footprint.places) visit(place.shifted(operand.address));
        return;
    }
    if (footprint.by_lanes ? lanes.dense && footprint.map.packed : footprint.rows.contiguous()) {
        visit(operand.extent);
        return;
    }
    if (!footprint.by_lanes) {
        for (int64_t i = 0; i < footprint.rows.count; ++i) {
            visit(footprint.rows.row(i).shifted(operand.address));
        }
        return;
    }
    const LaneMap& map = footprint.map;
    Range pending{0, 0};
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const auto run = [&](int first, int end) {
            const Range next{map.offset(repeat, first), map.item(repeat, end - 1).end};
            if (next.begin > pending.end || next.end < pending.begin) {
                if (!pending.empty()) visit(pending.shifted(operand.address));
                pending = next;
            } else {
                pending = pending.hull(next);
            }
        };
        for_each_lane_run(lanes.mask_of(repeat), run, map);
    }
    visit(pending.shifted(operand.address));
}

}  // namespace asc_model
