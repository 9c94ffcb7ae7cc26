// What a core's TPipe has handed out, and which of its flags are set.
#pragma once

#include <cstdint>
#include <vector>

#include "asc_model/handles.h"
#include "asc_model/site.h"
#include "machine/hardware.h"

namespace asc_model {

inline constexpr int kEventIds = 8;
inline constexpr int kMutexes = 32;

// The tokens of `Sync`: one for each flag, one for an ordering made at once, and one for each
// mutex and buffer.
constexpr int flag_token(Pipe from, Pipe to, int id) {
    return (index(from) * kPipes + index(to)) * kEventIds + id;
}
inline constexpr int kImmediateToken = kPipes * kPipes * kEventIds;
constexpr int mutex_token(int id) { return kImmediateToken + 1 + id; }
constexpr int buffer_token(int buffer) { return mutex_token(kMutexes) + buffer; }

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
    Pipe producer = Pipe::S;  // Once it is freed, the pipe that must wait before it is filled.
    int pool = kNone;         // The TBufPool that it belongs to.
    int32_t tag = -1;
};

struct Queue {
    int first;  // Its buffers are neighbours.
    int count;
    int cursor = 0;                 // Where the search for a free one starts.
    std::vector<int> waiting = {};  // The enqueued buffers, oldest first.
};

// A TBufPool. As on the chip, it has a fixed run of buffers, which it hands out again after a
// reset.
struct Pool {
    int first;
    int slots;
    int taken = 0;
    AscendC::TPosition position = {};
    Memory memory = {};
    Range bytes = {0, 0};
    int64_t next = 0;  // Where its next buffer starts.
    int parent = kNone;
    Site made_at = {};
    bool shares = false;  // Its bytes are another pool's.
    bool open = false;    // It has memory to hand out.
    bool owned = true;    // Its object still lives.
};

// Where UB spills to: one of the two tensors.
struct SpillSpace {
    GlobalHandle global;
    LocalHandle local;
    int64_t bytes = kNone;
};

struct BufferPool {
    std::vector<Buffer> buffers;
    std::vector<Queue> queues;
    std::vector<Pool> pools;
    SpillSpace spill;
    int own_buffers = 0;  // Those that are in no TBufPool.
    int64_t used[kLocalMemories] = {};
    uint8_t event_ids[kPipes][kPipes] = {};  // A bit for each that is taken.
    uint32_t life = 1;                       // Counts the resets.
    uint32_t leases = 0;
};

}  // namespace asc_model
