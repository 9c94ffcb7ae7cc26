// The way from a kernel's call into the model. Generated code goes through it.
#pragma once

#include <type_traits>

#include "instruction/instruction.h"

namespace asc_model {

// Makes the call's record on the current core, runs `body` with it, and shows it to the observers.
// If the core halts, this does not return.
void execute(const Api&, Site, void (*body)(void* closure, Instruction&), void* closure) noexcept;

template <typename Body>
auto execute(const Api& api, Site site, Body body) noexcept {
    using Result = decltype(body(std::declval<Instruction&>()));
    if constexpr (std::is_void_v<Result>) {
        const auto call = [](void* closure, Instruction& instruction) {
            (*static_cast<Body*>(closure))(instruction);
        };
        execute(api, site, call, &body);
    } else {
        Result result{};
        execute(api, site, [&](Instruction& instruction) { result = body(instruction); });
        return result;
    }
}

template <typename... Types>
constexpr uint32_t set_of(Types... types) {
    return (0u | ... | (1u << static_cast<int>(types)));
}

// One number for a row of the catalog's `dtypes`, whose cells are types or members of enums.
template <typename... Cells>
constexpr uint64_t combination(Cells... cells) {
    uint64_t key = 0;
    ((key = key << 16 | static_cast<uint16_t>(cells)), ...);
    return key;
}

// Each type may be fine by itself while the operands' sizes disagree with what a behaviour assumes.
template <typename First, typename... Rest>
void require_combination(const Instruction& instruction, unsigned architectures, First first,
                         Rest... rest) {
    if (instruction.runs_on_one_of(architectures)) return;
    std::string row = name_of(first);
    ((row += ", ", row += name_of(rest)), ...);
    instruction.fail_combination(row);
}

// The type with the most bits.
template <typename... Rest>
constexpr DType widest(DType first, Rest... rest) {
    ((first = bits_of(rest) > bits_of(first) ? rest : first), ...);
    return first;
}

}  // namespace asc_model
