// Works out the active lanes from a call's arguments and the mask registers.
#include "instruction/lanes.h"

#include <algorithm>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::lanes {
namespace {

constexpr Name kMask{"mask", "mask"};
constexpr LaneMask kAll = LaneMask::first(LaneMask::kLanes);

int lanes_per_repeat(DType widest) {
    return std::min(static_cast<int>(kRepeatBytes) * 8 >> __builtin_ctz(bits_of(widest)),
                    LaneMask::kLanes);
}

Lanes counted(int per_repeat, int64_t count) {
    const int64_t repeats = (count + per_repeat - 1) >> __builtin_ctz(per_repeat);
    const LaneMask last = LaneMask::first(count - (repeats - 1) * per_repeat);
    return {repeats, per_repeat, LaneMask::first(per_repeat), last, count, true};
}

Lanes repeated(int per_repeat, LaneMask mask, int64_t repeats) {
    mask = mask & LaneMask::first(per_repeat);
    const int active = mask.count();
    const bool dense = active == per_repeat || (repeats == 1 && mask == LaneMask::first(active));
    return {active == 0 ? 0 : repeats, per_repeat, mask, mask, active * repeats, dense};
}

Lanes from_registers(const Instruction& instruction, DType widest, int64_t repeats) {
    const Registers& registers = instruction.core.registers;
    if (!registers.count_mode) return repeated(lanes_per_repeat(widest), registers.mask, repeats);
    const auto count = static_cast<int64_t>(registers.mask.low);
    instruction.require_range(kMask, count, 0, INT32_MAX);
    return counted(lanes_per_repeat(widest), count);
}

}  // namespace

Lanes first(Instruction& instruction, DType widest, int64_t count, bool set_mask) {
    if (!set_mask) return from_registers(instruction, widest, 1);
    // The call enters count mode, and goes back to the defaults afterwards.
    instruction.core.registers.count_mode = false;
    instruction.core.registers.mask = kAll;
    return counted(lanes_per_repeat(widest), count);
}

Lanes masked(Instruction& instruction, DType widest, uint64_t mask, int64_t repeats,
             bool set_mask) {
    Registers& registers = instruction.core.registers;
    if (set_mask && registers.count_mode) {
        registers.mask = {mask, 0};
    } else if (set_mask) {
        instruction.require_range(kMask, static_cast<int64_t>(mask), 0, lanes_per_repeat(widest));
        registers.mask = LaneMask::first(static_cast<int64_t>(mask));
    }
    return from_registers(instruction, widest, repeats);
}

Lanes masked(Instruction& instruction, DType widest, const uint64_t* mask, int64_t repeats,
             bool set_mask) {
    Registers& registers = instruction.core.registers;
    if (set_mask) {
        registers.mask = {mask[0], mask[1]};
        const int lanes = lanes_per_repeat(widest);
        // All ones is the register's own default, and means every lane of any type.
        if (!registers.count_mode && registers.mask.end() > lanes && !(registers.mask == kAll)) {
            instruction.fail(Kind::Parameter,
                             concat("is given a mask with bit ", registers.mask.end() - 1,
                                    " set, but a repeat has ", lanes, " elements of ", widest),
                             concat("Clear the mask's bits from ", lanes, " up."));
        }
    }
    return from_registers(instruction, widest, repeats);
}

Lanes whole(Instruction&, DType widest, int64_t repeats) {
    return repeated(lanes_per_repeat(widest), kAll, repeats);
}

}  // namespace asc_model::lanes
