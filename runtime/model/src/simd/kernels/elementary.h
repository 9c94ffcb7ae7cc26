// The exponential and the logarithm, on one register.
//
// Both use only operations that IEEE 754 rounds the same way everywhere, and no fused multiply-add.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {
namespace floats {

// ln 2 in two parts. The first is short enough that its product with an exponent is exact.
constexpr float kLn2High = 0x1.62e4p-1f;
constexpr float kLn2Low = 0x1.7f7d1cp-20f;

// e^x = 2^n * e^r, where |r| <= ln(2) / 2 and a Taylor polynomial gives e^r.
inline F32 exp(F32 x) {
    constexpr float kLog2E = 0x1.715476p+0f;
    constexpr float kRounder = 0x1.8p23f;  // A sum with this has a whole number in its low bits.

    // A masked softmax is full of these, and computing an underflow is slow on many CPUs.
    const I32 vanishes = x < -104.0f;
    x = vanishes ? F32{} : x;
    x = x > 89.0f ? splat(89.0f) : x;

    const F32 rounded = x * kLog2E + kRounder;
    const F32 n = rounded - kRounder;
    const F32 high = x - n * kLn2High;
    const F32 low = n * kLn2Low;
    const F32 r = high - low;
    const F32 r2 = r * r;
    const F32 tail = (1.0f / 2 + r * (1.0f / 6)) +
                     r2 * ((1.0f / 24 + r * (1.0f / 120)) + r2 * (1.0f / 720 + r * (1.0f / 5040)));
    const F32 e_to_r = 1.0f + (high + (r2 * tail - low));

    // 2^n may lie outside the normal range, but its two halves do not.
    const I32 exponent = (I32)((U32)rounded - (U32)splat(kRounder));
    const I32 half = exponent >> 1;
    const F32 result = e_to_r * power_of_two(half) * power_of_two(exponent - half);
    return canonical(vanishes ? F32{} : result);
}

// x = 2^n * (1 + f), where 1 + f is within sqrt(2) of 1, and ln(1 + f) = 2 atanh(f / (2 + f)).
inline F32 ln(F32 x) {
    constexpr uint32_t kSqrtHalfBits = 0x3f3504f3;

    const I32 subnormal = x < 0x1p-126f;
    const U32 offset = (U32)(subnormal ? x * 0x1p23f : x) - kSqrtHalfBits;
    const F32 n = lanes_as<float>(((I32)offset >> 23) - (subnormal & 23));
    const F32 f = (F32)((offset & 0x7fffff) + kSqrtHalfBits) - 1.0f;

    const F32 s = f / (2.0f + f);
    const F32 s2 = s * s;
    const F32 series = s2 * (2.0f / 3 + s2 * (2.0f / 5 + s2 * (2.0f / 7 + s2 * (2.0f / 9))));
    const F32 half_f2 = 0.5f * f * f;
    F32 result = n * kLn2High + (f - (half_f2 - (s * (half_f2 + series) + n * kLn2Low)));

    result = x == kInfinity ? x : result;
    result = x == 0.0f ? splat(-kInfinity) : result;
    return x >= 0.0f ? result : (F32)(I32{} + kNanBits);
}

}  // namespace floats
}  // namespace
}  // namespace asc_model::simd
