// Runs a call that only moves elements, and lets the checker follow them.
#pragma once

#include <cstring>
#include <vector>

#include "instruction/instruction.h"
#include "machine/chip.h"

namespace asc_model::adv {

// The `architectures` of an API that the catalog does not generate.
constexpr unsigned chips_since(Generation first) {
    unsigned set = 0;
    for (const Architecture& each : kArchitectureTable)
        set |= unsigned{each.npu_arch >= static_cast<int>(first)} << each.index;
    return set;
}

inline const Operand& bind_elements(Instruction& instruction, const Tensor& tensor, int64_t count) {
    return instruction.bind(tensor, footprint::elements({instruction, tensor.dtype}, count));
}

// Copies `count` elements, from one place to another.
struct Mover {
    std::byte* to;
    const std::byte* from;
    int64_t width;

    void operator()(int64_t dst, int64_t src, int64_t count = 1) const {
        std::memcpy(to + dst * width, from + src * width, count * width);
    }
};

// `plan(mover)` makes the moves. What it leaves out of `dst` is zero. The two may overlap.
template <typename Plan>
void rearrange(Instruction& instruction, const Operand& dst, const Operand& src, Plan plan) {
    const int64_t width = size_of(dst.dtype);
    const std::vector<std::byte> copy(src.data, src.data + src.extent.size());
    std::memset(dst.data, 0, dst.extent.size());
    plan(Mover{dst.data, copy.data(), width});
    instruction.trace_with([=](std::byte* spoiled, const Operand&, std::byte* marks) {
        plan(Mover{spoiled, marks, width});
    });
}

}  // namespace asc_model::adv
