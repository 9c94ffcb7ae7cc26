// The mutexes that the pipes of one core take turns at.
#include <utility>

#include "framework/cures.h"
#include "framework/positions.h"
#include "machine/core.h"

namespace asc_model::mutex {
namespace {

constexpr int kHandedOut = 28;  // The C++ layer keeps the others for itself.

Pipe one_pipe(Instruction& instruction, pipe_t pipe) {
    const std::optional<Pipe> found = pipe_of(pipe);
    if (!found) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", ::name_of(pipe), ", which takes no mutex"),
                         "Name one pipe, such as PIPE_V.");
    }
    return instruction.pipe = *found;
}

}  // namespace

void lock(Instruction& instruction, int64_t id, pipe_t named) {
    const Pipe pipe = one_pipe(instruction, named);
    Mutex& mutex = instruction.core.globals.mutexes[id];
    if (mutex.locked) {
        instruction.fail(
            Kind::Sync, concat("locks mutex ", id, ", which pipe ", mutex.pipe, " still holds"),
            concat("Call ", spell(instruction.core, cures::kUnlock), " between the two."),
            {mutex.changed_at, "it was locked here"});
    }
    // A pipe does not wait for its own last turn.
    if (mutex.pipe != pipe)
        instruction.core.notify({Sync::Step::Wait, pipe, mutex_token(static_cast<int>(id))});
    mutex = {mutex.taken, true, pipe, instruction.site};
}

void unlock(Instruction& instruction, int64_t id, pipe_t named) {
    const Pipe pipe = one_pipe(instruction, named);
    Mutex& mutex = instruction.core.globals.mutexes[id];
    if (!mutex.locked || mutex.pipe != pipe) {
        instruction.fail(
            Kind::Sync, concat("unlocks mutex ", id, ", which pipe ", pipe, " does not hold"),
            concat("Call ", spell(instruction.core, cures::kLock), " first, on the same pipe."));
    }
    mutex.locked = false;
    instruction.core.notify({Sync::Step::Set, pipe, mutex_token(static_cast<int>(id))});
}

int64_t alloc_id(Instruction& instruction) {
    for (int id = 0; id < kHandedOut; ++id) {
        if (!std::exchange(instruction.core.globals.mutexes[id].taken, true)) return id;
    }
    instruction.fail(Kind::Capacity, concat("finds all ", kHandedOut, " mutexes taken"),
                     concat("Give ids back with ",
                            instruction.spell({"ReleaseMutexID", "asc.release_mutex_id"}), "."));
}

void release_id(Instruction& instruction, int64_t id) {
    const bool was_taken = std::exchange(instruction.core.globals.mutexes[id].taken, false);
    if (!was_taken && instruction.should_warn(Kind::Sync)) {
        instruction.warn(Kind::Sync, concat("gives back mutex ", id, ", which is not taken"),
                         "Release each id once.");
    }
}

}  // namespace asc_model::mutex
