// What the instructions of the cube core share.
#pragma once

#include <cstring>

#include "asc_model/api_names.h"
#include "cube/fractals.h"
#include "instruction/scalar.h"
#include "machine/core.h"

namespace asc_model::cube {

inline Registers& registers_of(const Instruction& instruction) {
    return instruction.core.registers.cube;
}

// Stops the kernel unless a parameter is a multiple of `unit`.
inline void require_multiple(const Instruction& instruction, Name name, int64_t value,
                             int64_t unit) {
    if (value % unit == 0) return;
    instruction.fail(Kind::Parameter,
                     concat("is given ", value, " for ", instruction.spell(name),
                            ", which here must be a multiple of ", unit),
                     concat("Give ", round_up(value, unit), ", or ", value - value % unit, "."));
}

inline bool any_marked(const std::byte* marks, int64_t bytes) {
    return std::memchr(marks, Instruction::kMark, bytes) != nullptr;
}

// Runs `move(to, from)` on the operands' bytes. It must only rearrange them, so that the checker
// can learn where undefined bytes went by running it again on marks.
template <typename Move>
void rearrange(Instruction& instruction, const Operand& dst, const Operand& src, Move move) {
    if (dst.extent.empty()) return;
    move(dst.data, src.data);
    instruction.trace_with(
        [move](std::byte* spoiled, const Operand&, std::byte* marks) { move(spoiled, marks); });
}

}  // namespace asc_model::cube
