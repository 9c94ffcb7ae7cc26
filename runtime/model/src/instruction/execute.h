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

// The type with the most bits.
template <typename... Rest>
constexpr DType widest(DType first, Rest... rest) {
    ((first = bits_of(rest) > bits_of(first) ? rest : first), ...);
    return first;
}

}  // namespace asc_model
