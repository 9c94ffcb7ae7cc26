// Gathers and scatters the blocks of one repeat.
#include "vector/spans.h"

#include <cstring>

#include "instruction/runs.h"

namespace asc_model::vector {

const std::byte* read_repeat(const Operand& operand, int64_t repeat, int count, void* buffer) {
    const LaneMap& map = operand.footprint.map;
    const std::byte* block = operand.at(repeat, 0);
    if (map.block_stride == kBlockBytes) return block;
    auto* lanes = static_cast<std::byte*>(buffer);
    for (int64_t at = 0; at * 8 < count * map.item_bits; at += kBlockBytes) {
        std::memcpy(lanes + at, block, kBlockBytes);
        block += map.block_stride;
    }
    return lanes;
}

void detail::repeat_steady(const Operand& source, const Lanes& lanes, Buffer& buffer) {
    const int count = lanes.mask_of(0).end();
    const int64_t item = source.footprint.map.item_bits / 8;
    std::memmove(buffer.bytes, read_repeat(source, 0, count, buffer.bytes), count * item);
    for (int64_t done = count; done < std::min(kShortSpan, lanes.count); done *= 2)
        std::memcpy(buffer.bytes + done * item, buffer.bytes, done * item);
}

void write_repeat(const Operand& operand, int64_t repeat, LaneMask mask, const std::byte* lanes) {
    const LaneMap& map = operand.footprint.map;
    if (map.block_stride == kBlockBytes && map.item_bits >= 16) {
        std::byte* out = operand.at(repeat, 0);
        // Whole blocks are quicker, and rewriting what a lane holds is not seen.
        const int64_t count = round_up(mask.end(), kBlockBytes * 8 / map.item_bits);
        return simd::select(map.item_bits / 8, out, reinterpret_cast<const uint8_t*>(&mask), lanes,
                            out, count);
    }
    const auto write_run = [&](int first, int end) {
        const int from = first * map.item_bits / 8;
        std::memcpy(operand.at(repeat, first), lanes + from, (end * map.item_bits + 7) / 8 - from);
    };
    for_each_lane_run(mask, write_run, map);
}

}  // namespace asc_model::vector
