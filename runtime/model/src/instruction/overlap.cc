// The vector unit's rule for a destination that shares bytes with a source.
//
// Within a repeat the two coincide or stay apart, and no repeat reads what an earlier one wrote,
// unless one of the two stands still, as an accumulator does.
#include <vector>

#include "instruction/instruction.h"
#include "instruction/runs.h"

namespace asc_model {
namespace {

bool is_elementwise(const Operand& operand) {
    const Footprint& footprint = operand.footprint;
    return footprint.by_lanes && footprint.map.group_shift == 0 &&
           footprint.map.item_bits == bits_of(operand.dtype);
}

// Calls `visit(block)` for each block that an operand touches in one repeat.
template <typename Visit>
void for_each_block(const Operand& operand, const Lanes& lanes, int64_t repeat, Visit&& visit) {
    const LaneMap& map = operand.footprint.map;
    const auto run = [&](int first, int end) {
        const int64_t last = (operand.address + map.offset(repeat, end - 1)) / kBlockBytes;
        for (int64_t block = (operand.address + map.offset(repeat, first)) / kBlockBytes;
             block <= last; ++block) {
            visit(block);
        }
    };
    for_each_lane_run(lanes.mask_of(repeat), run, map);
}

// The first repeat in which `src` breaks the rule, or kNone.
int64_t first_clash(const Operand& dst, const Operand& src, const Lanes& lanes) {
    const LaneMap& to = dst.footprint.map;
    const LaneMap& from = src.footprint.map;
    const bool accumulates = to.repeat_stride == 0 || from.repeat_stride == 0;
    const int64_t first_block = dst.extent.begin / kBlockBytes;
    // For each block of the destination, the first and the last repeat that wrote it.
    std::vector<Range> writers(ceil_div(dst.extent.end, kBlockBytes) - first_block,
                               Range{kNone, kNone});
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        for_each_block(dst, lanes, repeat, [&](int64_t block) {
            Range& writer = writers[block - first_block];
            writer = {writer.begin == kNone ? repeat : writer.begin, repeat};
        });
        const bool coincide =
            dst.address + to.offset(repeat, 0) == src.address + from.offset(repeat, 0) &&
            (to.block_stride == from.block_stride ||
             lanes.mask_of(repeat).end() * from.item_bits <= kBlockBytes * 8);
        bool clash = false;
        for_each_block(src, lanes, repeat, [&](int64_t block) {
            const auto slot = static_cast<size_t>(block - first_block);
            if (slot >= writers.size() || writers[slot].begin == kNone) return;
            clash |= (writers[slot].end == repeat && !coincide) ||
                     (writers[slot].begin < repeat && !accumulates);
        });
        if (clash) return repeat;
    }
    return kNone;
}

// The common case, which needs no search: each repeat works in place, on bytes of its own.
bool is_in_place(const Operand& dst, const Operand& src, const Lanes& lanes) {
    const LaneMap& to = dst.footprint.map;
    const LaneMap& from = src.footprint.map;
    if (dst.address != src.address || to.item_bits != from.item_bits) return false;
    if (to.packed && from.packed) return true;
    return to.block_stride == from.block_stride && to.repeat_stride == from.repeat_stride &&
           to.item(0, lanes.mask.end() - 1).end <= to.repeat_stride;
}

}  // namespace

void Instruction::require_legal_overlap() const {
    for (const Operand& dst : *this) {
        if (dst.access == Access::Read || !is_elementwise(dst)) continue;
        for (const Operand& src : *this) {
            if (src.access != Access::Read || !dst.extent.overlaps(src.extent) ||
                src.memory != dst.memory || !is_elementwise(src) || is_in_place(dst, src, lanes)) {
                continue;
            }
            // An overrun into a neighbour has its own warning, which names the true cause.
            if (dst.overruns || src.overruns) continue;
            if (const int64_t repeat = first_clash(dst, src, lanes); repeat != kNone) {
                fail(Kind::Parameter,
                     concat("writes ", describe(dst, dst.extent), " and reads ",
                            describe(src, src.extent), ", which overlap in part, first in repeat ",
                            repeat),
                     "Let the destination be the very same elements as the source, or keep them "
                     "apart.");
            }
        }
    }
}

void Instruction::warn_unless_apart() const {
    for (const Operand& dst : *this) {
        if (dst.access == Access::Read || dst.overruns) continue;
        for (const Operand& src : *this) {
            if (src.access != Access::Read || src.overruns || src.memory != dst.memory ||
                !dst.extent.overlaps(src.extent) || !should_warn(Kind::Parameter)) {
                continue;
            }
            return warn(Kind::Parameter,
                        concat("writes ", describe(dst, dst.extent), " and reads ",
                               describe(src, src.extent), ", but cannot work in place"),
                        "Give the result a tensor of its own.");
        }
    }
}

}  // namespace asc_model
