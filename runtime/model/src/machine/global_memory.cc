// Gives regions their addresses, and leads an address back to its region.
#include "machine/global_memory.h"

namespace asc_model {
namespace {

constexpr int kTagShift = 48;
constexpr uint64_t kFirstTag = 0x1000;  // Above every address of the host's.

}  // namespace

uint64_t GlobalMemory::add(Region region, bool tagged) {
    region.device = tagged ? (kFirstTag + size()) << kTagShift | uint64_t{1} << (kTagShift - 1)
                           : static_cast<uint64_t>(region.base());
    append(region);
    arrays_ = size();
    return region.device;
}

void GlobalMemory::add_allocation(std::byte* host, int64_t bytes) {
    append({nullptr, host, bytes, true, reinterpret_cast<uintptr_t>(host)});
}

void GlobalMemory::append(Region region) {
    region.space = size();
    for (int i = 0; i < arrays_; ++i) {
        const Region& other = regions_[i];
        if (!other.span().overlaps(region.span())) continue;
        const int merged = other.space;
        for (Region& each : regions_) {
            if (each.space == merged) each.space = region.space;
        }
    }
    if (regions_.empty()) regions_.reserve(8);
    regions_.push_back(region);
}

GlobalHandle GlobalMemory::resolve(uint64_t address) const {
    GlobalHandle best;
    if (address == 0) return best;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < size(); ++i) {
        const Region& region = regions_[i];
        // Where arrays share bytes, the one that starts at the address is the one that was meant.
        if (address == region.device) return {0, 0, i};
        const uint64_t end = region.device + region.bytes;
        const uint64_t distance = address < region.device ? region.device - address
                                  : address < end         ? 0
                                                          : address - end + 1;
        if (distance < least) {
            least = distance;
            best = {bounded_offset(static_cast<int64_t>(address - region.device)), 0, i};
        }
    }
    return best;
}

}  // namespace asc_model
