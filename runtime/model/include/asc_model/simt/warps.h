// The calls that the threads of a warp make together.
#pragma once

#include "asc_model/compiler.h"
#include "asc_model/site.h"

namespace asc_model::simt {

constexpr int kLanes = 32;

// What each lane has brought to one call. One that takes no part has all its bits set.
struct Meeting {
    uint32_t lanes;
    uint64_t bits[kLanes];

    template <typename T>
    T value(int lane) const {
        T result;
        __builtin_memcpy(&result, &bits[lane], sizeof result);
        return result;
    }
};

enum class Lane : uint8_t { At, Up, Down, Xor };

// Waits for the warp. The result lasts until this thread's next wait.
ASC_MODEL_API const Meeting& meet(Site, uint64_t bits) noexcept;
// The lane that this thread's shuffle reads.
ASC_MODEL_API int source_lane(Site, Lane, int64_t which, int width) noexcept;

template <typename T>
const Meeting& meet_with(Site site, T value) {
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return meet(site, bits);
}

inline uint32_t ballot(Site site, bool vote) {
    const Meeting& meeting = meet(site, vote);
    uint32_t votes = 0;
    for (int lane = 0; lane < kLanes; ++lane) votes |= uint32_t{meeting.bits[lane] == 1} << lane;
    return votes;
}

template <typename T>
T shuffle(Site site, Lane kind, T value, int64_t which, int width) {
    const int lane = source_lane(site, kind, which, width);
    return meet_with(site, value).template value<T>(lane);
}

// Of the `count` lanes from `first` on, of which one at least takes part.
template <typename T>
T fold_lanes(const Meeting& meeting, T (*fold)(T, T), int first, int count) {
    if (count == 1) return meeting.value<T>(first);
    const int half = count / 2;
    const auto has = [&](int start) { return meeting.lanes >> start & ((1u << half) - 1); };
    const auto part = [&](int start) { return fold_lanes(meeting, fold, start, half); };
    if (!has(first) || !has(first + half)) return part(has(first) ? first : first + half);
    return fold(part(first), part(first + half));
}

template <typename T>
T reduce(Site site, T value, T (*fold)(T, T)) {
    return fold_lanes(meet_with(site, value), fold, 0, kLanes);
}

}  // namespace asc_model::simt
