// Presents the operands of a vector instruction as contiguous spans, whatever its mask and strides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "instruction/operand.h"
#include "simd/simd.h"

namespace asc_model::vector {

// The most lanes in a span of `for_each_short_span`.
inline constexpr int64_t kShortSpan = 512;

// Room for a short span of any type.
struct alignas(64) Buffer {
    std::byte bytes[kShortSpan * 8];

    operator void*() { return bytes; }
    operator simd::Source() const { return bytes; }
};

// The first `count` lanes of one repeat: in place if its blocks adjoin, or else copied to `buffer`.
// Inactive lanes come too. They lie between active ones, or in the same block, so they are in UB.
const std::byte* read_repeat(const Operand& operand, int64_t repeat, int count, void* buffer);

// Stores the active lanes of one repeat.
void write_repeat(const Operand& operand, int64_t repeat, LaneMask mask, const std::byte* lanes);

namespace detail {

struct alignas(64) RepeatBuffer {
    std::byte bytes[2 * kRepeatBytes];  // 128 lanes of 32-bit offsets.
};

template <typename Kernel, size_t... Is, typename... Sources>
void for_each_repeat(const Lanes& lanes, Kernel& kernel, std::index_sequence<Is...>,
                     const Operand& dst, const Sources&... sources) {
    RepeatBuffer result;
    [[maybe_unused]] RepeatBuffer staged[sizeof...(Is) + 1];
    const bool adjoins = dst.footprint.map.block_stride == kBlockBytes;
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const LaneMask mask = lanes.mask_of(repeat);
        const int count = mask.end();
        const bool in_place = adjoins && mask == LaneMask::first(count);
        if (!in_place && dst.access == Access::Update) {
            const std::byte* old = read_repeat(dst, repeat, count, result.bytes);
            if (adjoins) std::copy_n(old, count * size_of(dst.dtype), result.bytes);
        }
        kernel(int64_t{count}, in_place ? dst.at(repeat, 0) : result.bytes,
               read_repeat(sources, repeat, count, staged[Is].bytes)...);
        if (!in_place) write_repeat(dst, repeat, mask, result.bytes);
    }
}

// Whether a source gives every repeat the same lanes, as one that is broadcast does.
inline bool is_steady(const Operand& source, const Operand& dst) {
    const LaneMap& map = source.footprint.map;
    const bool is_apart =
        source.extent.end <= dst.extent.begin || dst.extent.end <= source.extent.begin;
    return map.repeat_stride == 0 && map.group_shift == 0 && map.item_bits >= 8 && is_apart;
}

// Fills `buffer` with a short span of a steady source.
void repeat_steady(const Operand& source, const Lanes& lanes, Buffer& buffer);

template <typename Kernel, size_t... Is, typename... Sources>
void for_each_span_with_steady(const Lanes& lanes, Kernel& kernel, std::index_sequence<Is...>,
                               const Operand& dst, const Sources&... sources) {
    [[maybe_unused]] Buffer staged[sizeof...(Is) + 1];
    ((sources.footprint.map.packed ? void() : repeat_steady(sources, lanes, staged[Is])), ...);
    for (int64_t first = 0; first < lanes.count; first += kShortSpan) {
        const auto from_first = [first](const Operand& operand) {
            return operand.data + first * operand.footprint.map.item_bits / 8;
        };
        kernel(std::min(kShortSpan, lanes.count - first), from_first(dst),
               sources.footprint.map.packed ? from_first(sources) : staged[Is].bytes...);
    }
}

}  // namespace detail

// Calls `kernel(count, dst, sources...)` with spans of at most `longest` lanes. Contiguous operands
// are cut no further than that. Others go a repeat at a time, in order, as on the chip; then the
// kernel also sees inactive lanes, and what it makes of them is dropped.
template <typename Kernel, typename... Sources>
void for_each_span_up_to(int64_t longest, const Lanes& lanes, Kernel&& kernel, const Operand& dst,
                         const Sources&... sources) {
    if (!lanes.dense || !(dst.footprint.map.packed && ... && sources.footprint.map.packed)) {
        const std::index_sequence_for<Sources...> each;
        if (lanes.dense && lanes.repeats > 2 && longest >= std::min(kShortSpan, lanes.count) &&
            dst.footprint.map.packed &&
            (... && (sources.footprint.map.packed || detail::is_steady(sources, dst)))) {
            return detail::for_each_span_with_steady(lanes, kernel, each, dst, sources...);
        }
        return detail::for_each_repeat(lanes, kernel, each, dst, sources...);
    }
    for (int64_t first = 0; first < lanes.count; first += longest) {
        const auto from_first = [first](const Operand& operand) {
            return operand.data + first * operand.footprint.map.item_bits / 8;
        };
        kernel(std::min(longest, lanes.count - first), from_first(dst), from_first(sources)...);
    }
}

template <typename Kernel, typename... Operands>
void for_each_span(const Lanes& lanes, Kernel&& kernel, const Operands&... operands) {
    for_each_span_up_to(lanes.count, lanes, kernel, operands...);
}

// For a kernel that keeps its steps' results in `Buffer`s.
template <typename Kernel, typename... Operands>
void for_each_short_span(const Lanes& lanes, Kernel&& kernel, const Operands&... operands) {
    for_each_span_up_to(kShortSpan, lanes, kernel, operands...);
}

}  // namespace asc_model::vector
