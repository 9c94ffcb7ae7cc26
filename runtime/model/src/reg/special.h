// The special register AR, which counts the bytes that `Squeeze` has kept.
#pragma once

#include <optional>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::reg {

struct SqueezeCount {
    std::optional<int64_t> total;  // Nothing until it is cleared.
    std::optional<int> waiting;    // The bytes of the last `Squeeze`, until they are stored.

    static SqueezeCount& of(Instruction& instruction) {
        return instruction.core.globals.state<SqueezeCount>();
    }
    int64_t read(const Instruction& instruction) const {
        return instruction.read(total, {"ClearSpr", "clear_spr"});
    }
};

}  // namespace asc_model::reg
