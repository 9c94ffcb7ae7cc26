// The chips that the model can be.
#pragma once

#include <cstdint>
#include <string_view>

#include "asc_model/chip_table.h"
#include "machine/hardware.h"

namespace asc_model {

// By the value of __NPU_ARCH__.
enum class Generation { Ascend310P = 2002, A2 = 2201, Ascend950 = 3510 };

// The chip with that name, or null.
constexpr const Chip* find_chip(std::string_view name) {
    for (const Chip& chip : kChips) {
        if (name == chip.name) return &chip;
    }
    return nullptr;
}

constexpr int64_t capacity_of(const Chip& chip, Memory memory) {
    return chip.architecture->memories[index(memory)];
}

constexpr int64_t alignment_of(const Chip& chip, Memory memory) {
    return chip.architecture->alignments[index(memory)];
}

}  // namespace asc_model
