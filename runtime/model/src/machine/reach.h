// How much of a memory a kernel may use, where no allocator of CANN's places its buffers.
#pragma once

#include "machine/chip.h"

namespace asc_model {

// A2's size of L1 leaves out 256 bytes that CANN may keep. They exist, and its own examples use
// them.
constexpr int64_t reach_of(const Chip& chip, Memory memory) {
    const int64_t capacity = capacity_of(chip, memory);
    return memory == Memory::L1 ? round_up(capacity, 1024) : capacity;
}

}  // namespace asc_model
