// Tests of a template's element type, for the calls that the header computes itself.
#pragma once

#include "asc_model/scalar.h"

namespace asc_model {

template <typename T>
struct Identity {
    using Type = T;
};

// A T that takes no part in deducing T.
template <typename T>
using Same = typename Identity<T>::Type;

template <bool>
struct Condition {};
template <>
struct Condition<true> : Identity<int> {};

// The type of a template's parameter that takes an overload away unless something holds.
template <bool kHolds>
using OnlyIf = typename Condition<kHolds>::Type;

template <typename T>
int takes_a(T);

// As OnlyIf, where a From has to convert to a To without a cast.
template <typename From, typename To>
using IfConverts = decltype(asc_model::takes_a<To>(*static_cast<From*>(nullptr)));

// `long long` counts as int64_t, and `char` as an integer of 8 bits.
template <typename T, typename U>
inline constexpr bool is_alike = __is_same(T, U);
template <>
inline constexpr bool is_alike<long long, int64_t> = true;
template <>
inline constexpr bool is_alike<unsigned long long, uint64_t> = true;
template <>
inline constexpr bool is_alike<char, int8_t> = true;

template <typename T, typename... Choices>
inline constexpr bool is_one_of = (is_alike<T, Choices> || ...);
template <typename T, typename... Choices>
inline constexpr bool is_one_of<const T, Choices...> = is_one_of<T, Choices...>;

}  // namespace asc_model
