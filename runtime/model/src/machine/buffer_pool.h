// What a core's TPipe has handed out, and which of its flags are set.
#pragma once

#include <cstdint>
#include <vector>

#include "asc_model/api_types.h"
#include "asc_model/site.h"
#include "machine/hardware.h"

namespace asc_model {

inline constexpr int kEventIds = 8;

// The tokens of `Sync`: one for each flag, one for an ordering made at once, one for each buffer.
constexpr int flag_token(Pipe from, Pipe to, int id) {
    return (index(from) * kPipes + index(to)) * kEventIds + id;
}
inline constexpr int kImmediateToken = kPipes * kPipes * kEventIds;
constexpr int buffer_token(int buffer) { return kImmediateToken + 1 + buffer; }

struct Flag {
    AscendC::HardEvent event;
    int id;
    Site set_at;
    int sets;  // More than one is a fault, after which each wait still finds its set.
};

struct Buffer {
    // A TBuf's is always Plain. A queue's goes round the others, in order.
    enum class State : uint8_t { Plain, Free, Allocated, Enqueued, Dequeued };

    AscendC::TPosition position;
    Memory memory;
    Range bytes;
    int queue;
    Site made_at;
    State state;
    Site changed_at = {};
    Site freed_at = {};
    uint32_t lease = 0;
    bool token_set = false;
};

struct Queue {
    int first;  // Its buffers are neighbours.
    int count;
    int cursor = 0;                 // Where the search for a free one starts.
    std::vector<int> waiting = {};  // The enqueued buffers, oldest first.
};

struct BufferPool {
    std::vector<Buffer> buffers;
    std::vector<Queue> queues;
    int64_t used[kLocalMemories] = {};
    uint8_t event_ids[kPipes][kPipes] = {};  // A bit for each that is taken.
    uint32_t life = 1;                       // Counts the resets.
    uint32_t leases = 0;
};

}  // namespace asc_model
