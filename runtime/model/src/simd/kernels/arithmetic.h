// The exact and the correctly rounded operations of floats, on one register.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

namespace floats {

inline F32 abs(F32 x) { return canonical(magnitude(x)); }
inline F32 neg(F32 x) { return canonical(-x); }
inline F32 relu(F32 x) { return canonical(x <= 0.0f ? F32{} : x); }
inline F32 sqrt(F32 x) { return canonical(square_root(x)); }
inline F32 rsqrt(F32 x) { return canonical(1.0f / square_root(x)); }
inline F32 reciprocal(F32 x) { return canonical(1.0f / x); }

inline F32 add(F32 a, F32 b) { return canonical(a + b); }
inline F32 sub(F32 a, F32 b) { return canonical(a - b); }
inline F32 mul(F32 a, F32 b) { return canonical(a * b); }
inline F32 div(F32 a, F32 b) { return canonical(a / b); }
inline F32 leaky_relu(F32 a, F32 b) { return canonical((I32)a < 0 ? a * b : a); }

// The two orders of asking disagree only on a pair of zeros, where combining the bits gives the
// right sign, and on a NaN.
inline F32 max(F32 a, F32 b) {
    const F32 greater = (F32)((I32)(a > b ? a : b) & (I32)(b > a ? b : a));
    return canonical(a == a ? (b == b ? greater : b) : a);
}

inline F32 min(F32 a, F32 b) {
    return canonical((F32)((I32)(a < b ? a : b) | (I32)(b < a ? b : a)));
}

inline F32 limit_magnitude(F32 x, F32 limit) {
    const F32 number = x == x ? x : F32{};
    const F32 capped = number < limit ? number : limit;
    return capped > -limit ? capped : -limit;
}

}  // namespace floats

}  // namespace
}  // namespace asc_model::simd
