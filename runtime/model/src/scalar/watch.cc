// CheckLocalMemoryIA: watches on ranges of UB.
#include <algorithm>

#include "instruction/instruction.h"
#include "instruction/runs.h"
#include "machine/core.h"

namespace asc_model {

void scalar::check_watches(const Instruction& instruction) {
    for (const Watch& watch : instruction.core.registers.scalar.watches) {
        for (const Operand& operand : instruction) {
            const unsigned pipes = (operand.access != Access::Write ? watch.readers : 0) |
                                   (operand.access != Access::Read ? watch.writers : 0);
            if (operand.memory != Memory::UB || !(pipes >> index(instruction.pipe) & 1)) continue;
            for_each_range(operand, instruction.lanes, [&](Range bytes) {
                if (!bytes.overlaps(watch.bytes)) return;
                instruction.fail(Kind::OutOfBounds,
                                 concat(verb_of(operand.access), " ",
                                        instruction.describe(operand, bytes.clipped(watch.bytes)),
                                        ", which are watched"),
                                 "Keep out of those bytes, or clear the watch first.",
                                 {watch.site, "the watch was set here"});
            });
        }
    }
}

namespace control {

void watch(Instruction& instruction, const AscendC::CheckLocalMemoryIAParam& p) {
    const auto pipes = [](bool scalar, bool vector, bool copies) {
        constexpr int kCopies =
            1 << index(Pipe::MTE1) | 1 << index(Pipe::MTE2) | 1 << index(Pipe::MTE3);
        return static_cast<uint8_t>(scalar << index(Pipe::S) | vector << index(Pipe::V) |
                                    (copies ? kCopies : 0));
    };
    scalar::Registers& registers = instruction.core.registers.scalar;
    scalar::Watch& watch = registers.watches[p.enableBit] = {};
    if (p.isEnable) {
        watch = {{(p.startAddr + 1) * kBlockBytes, (p.endAddr + 1) * kBlockBytes},
                 pipes(p.isScalarRead, p.isVectorRead, p.isMteRead),
                 pipes(p.isScalarWrite, p.isVectorWrite, p.isMteWrite),
                 instruction.site};
    }
    registers.watching = std::any_of(registers.watches.begin(), registers.watches.end(),
                                     [](const scalar::Watch& each) { return !each.bytes.empty(); });
}

}  // namespace control
}  // namespace asc_model
