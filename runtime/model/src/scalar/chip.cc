// What a kernel can learn of its chip and of the time.
#include <chrono>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::chip {

void version(Instruction& instruction, uint32_t& version) {
    const Core& core = instruction.core;
    version = core.is(Generation::Ascend310P) ? 0x200 : core.is(Generation::A2) ? 0x220 : 0x310;
}

int64_t block_bytes(Instruction&) { return kBlockBytes; }
int64_t register_bytes(Instruction&) { return kRepeatBytes; }
int64_t ub_bytes(Instruction& instruction) {
    return capacity_of(instruction.core.chip, Memory::UB);
}

int64_t program_counter(Instruction& instruction) { return instruction.site.line; }

int64_t clock(Instruction& instruction) {
    const int64_t tick = instruction.core.is(Generation::Ascend950) ? 1 : 20;
    return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(tick);
}

void idle(Instruction& instruction, int64_t cycles) {
    if (cycles > 0) instruction.core.notify({Sync::Step::Drain});
}

void print_time_stamp(Instruction& instruction, int64_t label) {
    instruction.core.output += concat("descId is ", label, ", timeStamp is ", clock(instruction),
                                      ", pcPtr is ", program_counter(instruction), ".\n");
}

// The call is all there is to it: a tool finds it among the instructions that it is shown.
void mark_measured_part(Instruction&) {}

}  // namespace asc_model::chip
