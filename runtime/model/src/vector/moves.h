// The one loop of the instructions that only rearrange items, which also tells the checker of them.
#pragma once

#include <vector>

#include "vector/unit.h"

namespace asc_model::vector {

// Notes that some bytes of UB now hold what others held.
inline void note_move(Instruction& instruction, const std::byte* to, const std::byte* from,
                      int64_t bytes) {
    if (!instruction.core.launch.warnings) return;
    const std::byte* const ub = instruction.core.memory(Memory::UB);
    instruction.moves.push_back({{from - ub, from - ub + bytes}, to - from});
}

// Copies `count` items of `bytes`, from `from(i)` to `to(i)`. All are read before any is written.
template <typename To, typename From>
void move_items(Instruction& instruction, int64_t count, int64_t bytes, To to, From from) {
    std::vector<std::byte> items(count * bytes);
    with_width(bytes, [&](auto width) {
        for (int64_t i = 0; i < count; ++i) std::memcpy(&items[i * width], from(i), width);
        for (int64_t i = 0; i < count; ++i) std::memcpy(to(i), &items[i * width], width);
    });
    if (!instruction.core.launch.warnings) return;
    for (int64_t i = 0; i < count; ++i) note_move(instruction, to(i), from(i), bytes);
}

// For an instruction that may not work in place at all. Call it when every operand is bound.
inline void warn_unless_apart(const Instruction& instruction) {
    for (const Operand& dst : instruction) {
        if (dst.access == Access::Read || dst.overruns) continue;
        for (const Operand& src : instruction) {
            if (src.access != Access::Read || src.overruns || !dst.extent.overlaps(src.extent))
                continue;
            if (!instruction.should_warn(Kind::Parameter)) return;
            return instruction.warn(
                Kind::Parameter,
                concat("writes ", instruction.describe(dst, dst.extent), " and reads ",
                       instruction.describe(src, src.extent), ", but cannot work in place"),
                "Give the result a tensor of its own.");
        }
    }
}

// The 950 has repeats of 256 lanes, and the model's masks have 128.
inline void refuse_narrow_lanes(const Instruction& instruction, DType dtype) {
    if (bits_of(dtype) >= 16) return;
    instruction.fail(Kind::Parameter, concat("is not executed by the CPU model for ", dtype),
                     "Use elements of 16 bits or more, or build the kernel for the chip.");
}

// The places of items that lie `stride` bytes apart.
inline auto every(int64_t stride, std::byte* first) {
    return [=](int64_t i) { return first + i * stride; };
}

}  // namespace asc_model::vector
