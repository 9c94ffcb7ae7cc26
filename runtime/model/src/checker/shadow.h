// What one core last did to each byte of a memory.
#pragma once

#include <cstring>

#include "checker/interval_map.h"
#include "checker/origins.h"
#include "checker/timeline.h"

namespace asc_model {

// An access. Its time is zero if there was none, and so precedes everything.
struct Stamp {
    Time time = 0;
    OriginId origin = kNoOrigin;
};

struct History {
    static constexpr OriginId kNeverWritten = UINT32_MAX;

    Stamp write;
    Stamp atomic;         // The last since that write.
    Stamp reads[kPipes];  // Each pipe's last since that write.
    // Unless the bytes hold a defined value, the access that first read or left garbage.
    OriginId garbage = kNoOrigin;

    bool operator==(const History& other) const {
        return std::memcmp(this, &other, sizeof other) == 0;
    }
};

struct Shadow {
    explicit Shadow(OriginId garbage) : histories(History{{}, {}, {}, garbage}) {}

    // Joins runs, once walking them has cost more than that will.
    void tidy(const Timeline& timeline, const Origins& origins) {
        if (steps < step_budget) return;
        const Rounding rounded = timeline.rounding();
        const auto round = [&](Stamp& stamp) {
            if (stamp.time != 0) stamp.time = rounded(origins[stamp.origin].pipe, stamp.time);
        };
        histories.coalesce([&](History& history) {
            round(history.write);
            round(history.atomic);
            for (Stamp& read : history.reads) round(read);
        });
        steps = 0;
        step_budget = kLeastSteps + 2 * histories.size();
    }

    static constexpr size_t kLeastSteps = 512;

    IntervalMap<History> histories;
    size_t steps = 0;
    size_t step_budget = kLeastSteps;
};

}  // namespace asc_model
