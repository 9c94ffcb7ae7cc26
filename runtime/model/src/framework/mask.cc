// The vector unit's mask registers.
#include <algorithm>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::mask {

void set_length(Instruction& instruction, int64_t length, AscendC::MaskMode mode, DType dtype) {
    LaneMask& mask = instruction.core.registers.mask;
    if (mode == AscendC::MaskMode::COUNTER) {
        mask = {static_cast<uint64_t>(length), 0};
        return;
    }
    const int64_t lanes = std::min<int64_t>(kRepeatBytes / size_of(dtype), LaneMask::kLanes);
    instruction.require_range({"len", "length"}, length, 0, lanes);
    mask = LaneMask::first(length);
}

void set_bits(Instruction& instruction, uint64_t high, uint64_t low) {
    instruction.core.registers.mask = {low, high};
}

void reset(Instruction& instruction) {
    instruction.core.registers.mask = LaneMask::first(LaneMask::kLanes);
}

void enter_count_mode(Instruction& instruction) {
    instruction.core.registers.count_mode = true;
    instruction.core.registers.count_mode_site = instruction.site;
}

void leave_count_mode(Instruction& instruction) { instruction.core.registers.count_mode = false; }

}  // namespace asc_model::mask
