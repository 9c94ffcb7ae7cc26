// Which elements of which repeats a vector instruction works on.
#pragma once

#include <cstdint>

#include "asc_model/scalar.h"

namespace asc_model {

class Instruction;

// One bit for each lane of a repeat.
struct LaneMask {
    uint64_t low;
    uint64_t high;

    static constexpr int kLanes = 128;

    static constexpr LaneMask first(int64_t lanes) { return {ones(lanes), ones(lanes - 64)}; }

    constexpr bool test(int lane) const {
        return (lane < 64 ? low >> lane : high >> (lane - 64)) & 1;
    }
    constexpr int count() const { return __builtin_popcountll(low) + __builtin_popcountll(high); }
    constexpr bool operator==(LaneMask other) const {
        return low == other.low && high == other.high;
    }
    constexpr LaneMask operator&(LaneMask other) const {
        return {low & other.low, high & other.high};
    }
    constexpr LaneMask operator~() const { return {~low, ~high}; }

    // The first set lane at or after `lane`, or kLanes.
    constexpr int next(int lane) const {
        const LaneMask rest = *this & ~first(lane);
        if (rest.low != 0) return __builtin_ctzll(rest.low);
        return rest.high != 0 ? 64 + __builtin_ctzll(rest.high) : kLanes;
    }

    // One past the last set lane.
    constexpr int end() const {
        if (high != 0) return kLanes - __builtin_clzll(high);
        return low != 0 ? 64 - __builtin_clzll(low) : 0;
    }

    // Calls `visit(first, end)` for each run of set lanes.
    template <typename Visit>
    void for_each_run(Visit&& visit) const {
        for (int lane = next(0); lane < kLanes;) {
            const int stop = (~*this).next(lane);
            visit(lane, stop);
            lane = next(stop);
        }
    }

private:
    static constexpr uint64_t ones(int64_t count) {
        return count <= 0 ? 0 : count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
    }
};

struct Lanes {
    int64_t repeats;  // Zero if no lane is active.
    int per_repeat;   // 256 bytes of the widest operand, and at most 128.
    LaneMask mask;    // The active lanes of each repeat but the last.
    LaneMask last;
    int64_t count;  // The active lanes of all repeats.
    bool dense;     // The active lanes are the first `count`, with no gap.

    constexpr LaneMask mask_of(int64_t repeat) const { return repeat + 1 == repeats ? last : mask; }
};

// The words of the catalog's `lanes` field. `widest` is the widest type among the operands that
// are `contiguous` or `strided`. Each word leaves the mask registers as the hardware would.
namespace lanes {

// The first `count` elements.
Lanes first(Instruction&, DType widest, int64_t count, bool set_mask = true);

// The same lanes of each repeat: the leading `mask` ones, or those with a set bit. In count mode
// the mask is the number of elements, and `repeats` is ignored.
Lanes masked(Instruction&, DType widest, uint64_t mask, int64_t repeats, bool set_mask = true);
Lanes masked(Instruction&, DType widest, const uint64_t* mask, int64_t repeats,
             bool set_mask = true);

// Every lane of each repeat, whatever the mask registers hold.
Lanes whole(Instruction&, DType widest, int64_t repeats);

}  // namespace lanes
}  // namespace asc_model
