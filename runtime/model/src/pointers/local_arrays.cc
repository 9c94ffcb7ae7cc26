// Finds room for each array as its declaration first runs.
//
// The device compiler puts arrays first, and all else after them. Here their sum is not known in
// advance, so they go down from the end of the memory.
#include "pointers/local_arrays.h"

#include <algorithm>

#include "asc_model/pointers.h"
#include "instruction/execute.h"
#include "machine/core.h"
#include "machine/reach.h"

namespace asc_model {
namespace {

Range find_room(Instruction& instruction, Memory memory, int64_t bytes) {
    Core& core = instruction.core;
    const int64_t capacity = reach_of(core.chip, memory);
    int64_t end = capacity;
    for (const LocalArrays::Array& each : core.globals.state<LocalArrays>().placed) {
        if (each.memory == memory) end = std::min(end, each.bytes.begin);
    }
    const int64_t size = round_up(bytes, alignment_of(core.chip, memory));
    const int64_t room = end - core.pool.used[index(memory)];
    if (size > room) {
        instruction.fail(Kind::Capacity,
                         concat("needs ", size, " bytes of ", memory, ", which has ", room,
                                " of its ", capacity, " left"),
                         "Use smaller arrays.");
    }
    return {end - size, end};
}

}  // namespace

void note_unseen_writes(Core& core, Memory memory, Range bytes) {
    if (core.launch.python || bytes.empty()) return;
    Sync sync{Sync::Step::Deliver};
    sync.line = bytes;
    sync.memory = memory;
    core.notify(sync);
}

void* place_array(Site site, Space space, int64_t bytes, const void* key) noexcept {
    const auto memory = static_cast<Memory>(space);
    // Each thread of a SIMT function comes by again.
    if (Core* const core = Core::current()) {
        if (!key) return core->memory(memory);
        for (const LocalArrays::Array& each : core->globals.state<LocalArrays>().placed) {
            if (each.key == key) return core->memory(memory) + each.bytes.begin;
        }
    }
    static constexpr Api api{{"a local array", "local_array"}, Pipe::S};
    return execute(api, site, [&](Instruction& instruction) -> void* {
        Core& core = instruction.core;
        const Range room = find_room(instruction, memory, bytes);
        core.globals.state<LocalArrays>().placed.push_back({key, memory, room});
        if (memory == Memory::UB) note_unseen_writes(core, memory, room);
        return core.memory(memory) + room.begin;
    });
}

}  // namespace asc_model
