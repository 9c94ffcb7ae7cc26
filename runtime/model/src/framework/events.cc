// The event ids that a TPipe hands out, and the flags of a TQueSync.
#include "framework/positions.h"
#include "machine/core.h"

namespace asc_model {

namespace sync {
void set_flag(Instruction&, int64_t id, AscendC::HardEvent);
void wait_flag(Instruction&, int64_t id, AscendC::HardEvent);
}  // namespace sync

namespace pipe {
namespace {

uint8_t& taken_ids(const Instruction& instruction, AscendC::HardEvent event) {
    const PipePair pipes = pipes_of(event);
    return instruction.core.pool.event_ids[index(pipes.from)][index(pipes.to)];
}

AscendC::HardEvent event_of(const Instruction& instruction, const FlagsHandle& flags) {
    const std::optional<Pipe> from = pipe_of(flags.setter), to = pipe_of(flags.waiter);
    if (from && to && from != to) {
        if (const auto event = event_between(*from, *to)) return *event;
    }
    instruction.fail(Kind::Parameter,
                     concat("is called for ", ::name_of(flags.setter), " and ",
                            ::name_of(flags.waiter), ", which have no flags between them"),
                     "Name two different pipes that a HardEvent joins.");
}

}  // namespace

int64_t fetch_event_id(Instruction& instruction, PipeHandle&, AscendC::HardEvent event) {
    const int id = __builtin_ctz(~unsigned{taken_ids(instruction, event)});
    if (id == kEventIds) {
        instruction.fail(Kind::Capacity,
                         concat("finds all ", kEventIds, " ids of ", event, " taken"),
                         concat("Give ids back with ",
                                instruction.spell({"ReleaseEventID", "release_event_id"}), "."));
    }
    return id;
}

int64_t alloc_event_id(Instruction& instruction, PipeHandle& self, AscendC::HardEvent event) {
    const int64_t id = fetch_event_id(instruction, self, event);
    taken_ids(instruction, event) |= 1 << id;
    return id;
}

void release_event_id(Instruction& instruction, PipeHandle&, int64_t id, AscendC::HardEvent event) {
    uint8_t& taken = taken_ids(instruction, event);
    if (!(taken >> id & 1) && instruction.should_warn(Kind::Sync)) {
        instruction.warn(Kind::Sync,
                         concat("gives back id ", id, " of ", event, ", which is not taken"),
                         "Release each id once, for the event that it was allocated for.");
    }
    taken &= ~(1 << id);
}

void set_flag(Instruction& instruction, FlagsHandle& self, int64_t id) {
    sync::set_flag(instruction, id, event_of(instruction, self));
}

void wait_flag(Instruction& instruction, FlagsHandle& self, int64_t id) {
    sync::wait_flag(instruction, id, event_of(instruction, self));
}

}  // namespace pipe
}  // namespace asc_model
