// Moves elements of any type and number into whole groups of lanes, and back.
#pragma once

#include <algorithm>

#include "simd/kernels.h"

namespace asc_model::simd {

// Small enough that the buffers of one operation stay in the first-level cache.
constexpr size_t kChunk = 1024;

struct alignas(64) LaneBuffer {
    uint32_t lanes[kChunk];
};

constexpr size_t whole_groups(size_t count) { return (count + kGroup - 1) / kGroup * kGroup; }

constexpr bool is_float(DType type) {
    return type == DType::Float16 || type == DType::BFloat16 || type == DType::Float32;
}

constexpr bool is_signed(DType type) {
    return type == DType::Int8 || type == DType::Int16 || type == DType::Int32 ||
           type == DType::Int64;
}

constexpr Limits limits_of(DType type) {
    const uint64_t greatest = UINT64_MAX >> (64 - 8 * size_of(type) + is_signed(type));
    return {is_signed(type) ? ~static_cast<int64_t>(greatest) : 0, greatest};
}

// Unsigned types of fewer than 32 bits fit signed lanes.
inline const LaneKernels& lane_kernels(DType type) {
    const Kernels& table = kernels();
    if (size_of(type) == 8) return is_signed(type) ? table.int64 : table.uint64;
    return is_float(type) ? table.float32 : type == DType::UInt32 ? table.uint32 : table.int32;
}

inline void* advanced(void* data, size_t bytes) { return static_cast<char*>(data) + bytes; }

inline Source advanced(Source source, size_t bytes) {
    return source.repeats ? source : Source(static_cast<const char*>(source.data) + bytes);
}

// Calls `body(first, count)` on chunks of whole groups, then on what is left of the last group.
template <typename Body>
void for_each_chunk(size_t count, Body body) {
    for (size_t first = 0; first < count;) {
        const size_t left = count - first;
        const size_t length = left < kGroup ? left : std::min(left - left % kGroup, kChunk);
        body(first, length);
        first += length;
    }
}

// One chunk of a source as lanes: in place if it is made of them, or else in `buffer`.
Stream widen(DType type, Source source, size_t count, LaneBuffer& buffer);

// Where a kernel should put one chunk of results: in `dst` if it is made of lanes.
inline void* result_lanes(DType type, void* dst, size_t count, LaneBuffer& buffer) {
    return size_of(type) >= 4 && count >= kGroup ? dst : buffer.lanes;
}

// Brings int32 lanes into the range of a narrower integer type.
void clamp_lanes(DType type, void* dst, const void* lanes, size_t count);

// Finishes what `result_lanes` began. Integers keep their low bits.
void narrow(DType type, void* dst, const void* lanes, size_t count, Rounding rounding,
            bool saturate);

// A group of lanes that all hold one value.
template <typename T>
class Constant {
public:
    explicit Constant(T value) { std::fill_n(group_, kGroup, value); }
    operator Stream() const { return {group_, 0}; }

private:
    alignas(64) T group_[kGroup];
};

}  // namespace asc_model::simd
