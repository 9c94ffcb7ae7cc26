// Builds the text of a message.
#pragma once

#include <string>
#include <type_traits>

namespace asc_model {

// Joins strings, integers, and values that have a `name_of`.
template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text](const auto& part) {
        using Part = std::decay_t<decltype(part)>;
        if constexpr (std::is_enum_v<Part>) {
            text += name_of(part);
        } else if constexpr (std::is_integral_v<Part>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

}  // namespace asc_model
