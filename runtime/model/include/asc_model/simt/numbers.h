// The arithmetic of the SIMT layer that the host's compiler does not have built in.
#pragma once

#include "asc_model/scalar.h"

namespace asc_model::simt {

enum class Rounding : uint8_t { Nearest, Zero, Down, Up, Away };

ASC_MODEL_API long double whole(long double, Rounding) noexcept;
// The value that `dtype` has for it. An integer is clamped, and a float overflows to infinity.
ASC_MODEL_API long double rounded_to(DType, long double, Rounding) noexcept;

template <typename To, typename From>
To convert(From value, Rounding rounding) {
    return To(rounded_to(dtype_of<To>, value, rounding));
}

template <typename To, typename From>
To with_bits_of(From value) {
    return Scalar(value).as<To>();
}

ASC_MODEL_API double sinpi(double) noexcept;
ASC_MODEL_API double cospi(double) noexcept;
ASC_MODEL_API double erfinv(double) noexcept;
ASC_MODEL_API double erfcinv(double) noexcept;
ASC_MODEL_API double erfcx(double) noexcept;
ASC_MODEL_API double bessel_j(int order, double) noexcept;
ASC_MODEL_API double bessel_y(int order, double) noexcept;
ASC_MODEL_API double bessel_i(int order, double) noexcept;

// A Python kernel's own division by zero is a fault, and this one is none.
__attribute__((no_sanitize("float-divide-by-zero"))) inline double quotient(double x, double y) {
    return x / y;
}

inline double inverse(double x) { return quotient(1, x); }

inline float flushed(float x) { return __builtin_fabsf(x) < __FLT_MIN__ ? 0 * x : x; }

inline float flushed_quotient(float x, float y) {
    return flushed(quotient(flushed(x), flushed(y)));
}

inline double length(double x, double y, double z = 0, double w = 0) {
    return __builtin_hypot(__builtin_hypot(x, y), __builtin_hypot(z, w));
}

// Integers wrap round.
template <typename T>
T sum(T x, T y) {
    if constexpr (dtype_of<T> < DType::Float16) return T(uint64_t(x) + uint64_t(y));
    return x + y;
}

// A NaN loses, and +0 is greater than -0.
template <typename T>
T greater(T x, T y) {
    return x != x || y > x || (y == x && __builtin_signbit(double(x))) ? y : x;
}

template <typename T>
T lesser(T x, T y) {
    return x != x || y < x || (y == x && __builtin_signbit(double(y))) ? y : x;
}

// Applies a function to the low numbers of some pairs, and to the high ones.
template <typename Function, typename Pair, typename... More>
Pair both(Function function, Pair first, More... more) {
    return {function(first.x, more.x...), function(first.y, more.y...)};
}

struct HalfMasks {
    bool low, high;

    operator uint32_t() const { return low * 0xffffu | high * 0xffff0000u; }
};

template <typename T>
T reversed(T x) {
    T result = 0;
    for (unsigned i = 0; i < 8 * sizeof x; ++i) result = result << 1 | (x >> i & 1);
    return result;
}

template <typename T>
int leading_zeros(T x) {
    constexpr int bits = 8 * sizeof x;
    return x ? __builtin_clzll(uint64_t(x) << (64 - bits)) : bits;
}

inline uint32_t picked_bytes(uint64_t bytes, uint32_t selector) {
    uint32_t result = 0;
    for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

}  // namespace asc_model::simt
