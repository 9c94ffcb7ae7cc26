// Finds the races between cores, from their logs.
#pragma once

#include <map>

#include "checker/access_log.h"
#include "machine/launch.h"

namespace asc_model {

inline constexpr const char* kCacheLineCure =
    "Give each writer whole lines of 64 bytes, or put the value in UB and copy it out.";

// The lines that hold some bytes. On the chip an argument starts a line, wherever its array does.
inline Range cache_lines(const Region& region, Range bytes) {
    const Range offsets = bytes.shifted(-region.base());
    const Range lines{offsets.begin / kCacheLineBytes * kCacheLineBytes,
                      round_up(offsets.end, kCacheLineBytes)};
    return lines.shifted(region.base()).clipped(region.span());
}

void find_cross_core_races(const Launch&, const std::map<int, CoreLog>&, std::vector<Finding>&);

}  // namespace asc_model
