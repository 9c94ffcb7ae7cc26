// Flags and barriers between the pipes of one core.
#include <algorithm>

#include "framework/cures.h"
#include "framework/positions.h"
#include "machine/core.h"

namespace asc_model::sync {
namespace {

std::vector<Flag>::iterator find_flag(Core& core, AscendC::HardEvent event, int64_t id) {
    return std::find_if(core.flags.begin(), core.flags.end(),
                        [&](const Flag& flag) { return flag.event == event && flag.id == id; });
}

// A core of a mixed kernel skips the flags of pipes that it lacks.
bool is_for_other_core(const Core& core, Pipe from, Pipe to) {
    return core.launch.mix.size() > 1 && !(core.has(from) && core.has(to));
}

}  // namespace

void set_flag(Instruction& instruction, int64_t id, AscendC::HardEvent event) {
    Core& core = instruction.core;
    const auto [from, to] = pipes_of(event);
    if (is_for_other_core(core, from, to)) return;
    instruction.pipe = from;
    const auto earlier = find_flag(core, event, id);
    if (earlier == core.flags.end()) {
        core.flags.push_back({event, static_cast<int>(id), instruction.site, 1});
    } else {
        ++earlier->sets;
        if (instruction.should_warn(Kind::Sync, earlier->set_at)) {
            instruction.warn(Kind::Sync,
                             concat("sets flag ", id, " of ", event, ", which is set already"),
                             "Wait for the flag between the two, or give them different ids.",
                             {earlier->set_at, "it was set here"});
        }
    }
    core.notify({Sync::Step::Set, from, flag_token(from, to, static_cast<int>(id))});
}

void wait_flag(Instruction& instruction, int64_t id, AscendC::HardEvent event) {
    Core& core = instruction.core;
    const auto [from, to] = pipes_of(event);
    if (is_for_other_core(core, from, to)) return;
    instruction.pipe = to;
    const auto flag = find_flag(core, event, id);
    if (flag == core.flags.end()) {
        Related related;
        if (!core.flags.empty()) {
            const Flag& other = core.flags.back();
            related = {other.set_at,
                       concat("flag ", other.id, " of ", other.event, " was set here")};
        }
        instruction.fail(
            Kind::Sync,
            concat("waits for flag ", id, " of ", event, ", which is not set. The core would hang"),
            concat("Call ", spell(core, cures::kSetFlag), " first, with the same event and id."),
            related);
    }
    if (--flag->sets == 0) core.flags.erase(flag);
    core.notify({Sync::Step::Wait, to, flag_token(from, to, static_cast<int>(id))});
}

void barrier(Instruction& instruction, pipe_t pipe) {
    if (pipe == PIPE_ALL) return instruction.core.notify({Sync::Step::Drain});
    const std::optional<Pipe> held = pipe_of(pipe);
    if (!held || held == Pipe::S) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", ::name_of(pipe), ", which takes no barrier"),
                         "Name another pipe, or PIPE_ALL. The scalar pipe orders itself.");
    }
    instruction.pipe = *held;
    instruction.core.order(*held, *held);
}

// Every later instruction is issued by the scalar unit, and so comes after what that has waited
// for.
void memory_barrier(Instruction& instruction, AscendC::MemDsbT memory) {
    if (memory != AscendC::MemDsbT::SEQ) instruction.core.order(Pipe::S, Pipe::S);
}

}  // namespace asc_model::sync
