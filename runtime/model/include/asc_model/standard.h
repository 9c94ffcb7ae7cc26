// `AscendC::Std`, the part of C++'s standard library that device code has.
#pragma once

#include <type_traits>

#include "asc_model/float16.h"
#include "asc_model/tuple.h"

namespace AscendC::Std {

using std::add_const, std::add_const_t;
using std::add_cv, std::add_cv_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t;
using std::add_pointer, std::add_pointer_t;
using std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_volatile, std::add_volatile_t;
using std::conditional, std::conditional_t;
using std::decay, std::decay_t;
using std::declval;
using std::enable_if, std::enable_if_t;
using std::is_array, std::is_array_v;
using std::is_base_of, std::is_base_of_v;
using std::is_class, std::is_class_v;
using std::is_const, std::is_const_v;
using std::is_convertible, std::is_convertible_v;
using std::is_function, std::is_function_v;
using std::is_pointer, std::is_pointer_v;
using std::is_reference, std::is_reference_v;
using std::is_same, std::is_same_v;
using std::is_union, std::is_union_v;
using std::is_void, std::is_void_v;
using std::remove_const, std::remove_const_t;
using std::remove_cv, std::remove_cv_t;
using std::remove_extent, std::remove_extent_t;
using std::remove_pointer, std::remove_pointer_t;
using std::remove_reference, std::remove_reference_t;
using std::remove_volatile, std::remove_volatile_t;

template <bool Value>
using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <typename T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <typename T, typename... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);
template <typename T, typename... Others>
struct is_one_of : bool_constant<is_one_of_v<T, Others...>> {};

// These two take more types than C++'s own do.
template <typename T>
inline constexpr bool is_floating_point_v =
    is_one_of_v<remove_cv_t<T>, half, float, double, long double>;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

template <typename T>
inline constexpr bool is_integral_v = std::is_integral_v<T>;
template <typename T, T Value>
inline constexpr bool is_integral_v<integral_constant<T, Value>> = true;
template <typename T>
struct is_integral : bool_constant<is_integral_v<T>> {};

template <typename T>
constexpr T&& forward(remove_reference_t<T>& value) noexcept {
    return static_cast<T&&>(value);
}

template <typename T>
constexpr T&& forward(remove_reference_t<T>&& value) noexcept {
    return static_cast<T&&>(value);
}

template <typename T>
constexpr remove_reference_t<T>&& move(T&& value) noexcept {
    return static_cast<remove_reference_t<T>&&>(value);
}

template <typename T>
struct is_tuple : bool_constant<is_tuple_v<T>> {};

template <typename T>
struct tuple_size : integral_constant<size_t, tuple_size_v<remove_cv_t<T>>> {};

template <size_t Index, typename Tuple>
struct tuple_element : tuple_element<Index - 1, decltype(Tuple::rest)> {};
template <typename Tuple>
struct tuple_element<0, Tuple> {
    using type = decltype(Tuple::first);
};

template <typename T, T... Values>
struct IntegerSequence {
    static constexpr size_t size() { return sizeof...(Values); }
};

template <typename T, size_t Count, T... Values>
struct CountDown : CountDown<T, Count - 1, Count - 1, Values...> {};
template <typename T, T... Values>
struct CountDown<T, 0, Values...> {
    using type = IntegerSequence<T, Values...>;
};

template <typename T, size_t Count>
using MakeIntegerSequence = typename CountDown<T, Count>::type;
template <size_t... Values>
using index_sequence = IntegerSequence<size_t, Values...>;
template <size_t Count>
using make_index_sequence = MakeIntegerSequence<size_t, Count>;

template <typename T, typename U>
constexpr auto min(const T& a, const U& b) {
    return a < b ? a : b;
}

template <typename T, typename U>
constexpr auto max(const T& a, const U& b) {
    return a > b ? a : b;
}

template <typename T, typename U>
constexpr auto ceil_division(const T& dividend, const U& divisor) {
    return (dividend + divisor - 1) / divisor;
}

template <typename T, typename U>
constexpr auto ceil_align(const T& value, const U& step) {
    return ceil_division(value, step) * step;
}

template <typename T>
T abs(T value) {
    static_assert(is_one_of_v<T, int8_t, int16_t, int32_t, int64_t, float>,
                  "Std::abs takes a signed integer or a float.");
    return value > 0 ? value : 0 - value;
}

template <typename T>
T sqrt(T value) {
    static_assert(is_one_of_v<T, int64_t, float>, "Std::sqrt takes an int64_t or a float.");
    return static_cast<T>(__builtin_sqrtl(value));
}

}  // namespace AscendC::Std
