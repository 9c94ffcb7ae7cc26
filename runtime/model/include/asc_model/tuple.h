// Ascend C's tuple, with no standard header behind it.
#pragma once

#include <stddef.h>

namespace AscendC::Std {

template <typename T, T Value>
struct integral_constant {
    static constexpr T value = Value;
    constexpr operator T() const { return Value; }
};

template <size_t Value>
using Int = integral_constant<size_t, Value>;

template <typename... Items>
struct tuple {};

template <typename First, typename... Rest>
struct tuple<First, Rest...> {
    constexpr tuple() = default;
    constexpr tuple(const First& first, const Rest&... rest) : first(first), rest(rest...) {}

    // For `tie`, whose items are references.
    template <typename... Others>
    constexpr tuple& operator=(const tuple<Others...>& other) {
        first = other.first;
        rest = other.rest;
        return *this;
    }

    First first = {};
    tuple<Rest...> rest = {};
};

template <typename T>
inline constexpr bool is_tuple_v = false;
template <typename... Items>
inline constexpr bool is_tuple_v<tuple<Items...>> = true;

template <typename T>
inline constexpr size_t tuple_size_v = 0;
template <typename... Items>
inline constexpr size_t tuple_size_v<tuple<Items...>> = sizeof...(Items);

template <typename... Items>
constexpr tuple<Items...> make_tuple(const Items&... items) {
    return {items...};
}

template <typename... Items>
constexpr tuple<Items&...> tie(Items&... items) {
    return {items...};
}

template <size_t Index, typename Tuple>
constexpr auto& get(Tuple&& items) {
    if constexpr (Index == 0) {
        return items.first;
    } else {
        return get<Index - 1>(items.rest);
    }
}

}  // namespace AscendC::Std
