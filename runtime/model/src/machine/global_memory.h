// The global memory that one launch can reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "asc_model/handles.h"
#include "machine/hardware.h"

namespace asc_model {

// An argument's array, or a device allocation. A global tensor is bound to one.
struct Region {
    const char* name;  // Null for an allocation.
    std::byte* host;
    int64_t bytes;
    bool writable;
    uint64_t device = 0;  // The address that the kernel is given.
    int space = 0;        // Regions that share bytes have the same one.

    // The same bytes have the same number, through whichever region they are reached.
    int64_t base() const { return reinterpret_cast<intptr_t>(host); }
    Range span() const { return {base(), base() + bytes}; }
};

class GlobalMemory {
public:
    // Returns the region's device address. That is its host address, unless it is `tagged`: then
    // its number is in the top 16 bits, and it lies in the middle of the addresses with that tag.
    uint64_t add(Region, bool tagged);
    // Allocations share no bytes with each other, and come after all other regions.
    void add_allocation(std::byte* host, int64_t bytes);

    // The region that an address lies in or has strayed from. A null address has none.
    GlobalHandle resolve(uint64_t address) const;

    const Region& operator[](int region) const { return regions_[region]; }
    int size() const { return static_cast<int>(regions_.size()); }

private:
    void append(Region);

    std::vector<Region> regions_;
    int arrays_ = 0;  // The regions that are not allocations.
};

}  // namespace asc_model
