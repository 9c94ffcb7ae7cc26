// The functions that the high-level API builds from the exponential and the logarithm, on one
// register.
#pragma once

#include "simd/kernels/elementary.h"

namespace asc_model::simd {
namespace {
namespace floats {

constexpr float kHalfPi = 0x1.921fb6p+0f;
constexpr float kLn2 = 0x1.62e43p-1f;

// The constant term comes first.
template <typename... Rest>
inline F32 polynomial(F32 x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return splat(first);
    } else {
        return first + x * polynomial(x, rest...);
    }
}

// For an odd function: `y` is its value at the magnitude of `x`.
inline F32 odd(F32 y, F32 x) { return canonical((F32)((I32)y ^ ((I32)x & kSignBit))); }

inline F32 sign(F32 x) { return x == 0.0f ? F32{} : odd(x == x ? splat(1.0f) : x, x); }

inline F32 log10(F32 x) { return canonical(ln(x) * 0x1.bcb7b2p-2f); }

// Exact for a power of two.
inline F32 log2(F32 x) {
    const I32 exponent = ((I32)x >> 23) - 127;
    const I32 is_power = (((I32)x & 0x7fffff) == 0) & (x > 0.0f) & (x < kInfinity);
    return is_power ? lanes_as<float>(exponent) : canonical(ln(x) / kLn2);
}

// e^x - 1 and ln(1 + x), for x >= 0, with no cancellation near zero.
inline F32 exp_less_one(F32 x) {
    const F32 tail = polynomial(x, 1.0f / 2, 1.0f / 6, 1.0f / 24, 1.0f / 120, 1.0f / 720,
                                1.0f / 5040, 1.0f / 40320, 1.0f / 362880);
    return x < kLn2 ? x + x * x * tail : exp(x) - 1.0f;
}

inline F32 ln_one_plus(F32 x) {
    const F32 sum = 1.0f + x;
    return x == kInfinity ? x : ln(sum) + (x - (sum - 1.0f)) / sum;
}

// e^x / 2, which is finite a little further than e^x is.
inline F32 half_exp(F32 x) {
    const F32 root = exp(0.5f * x);
    return 0.5f * root * root;
}

inline F32 sinh(F32 x) {
    const F32 a = magnitude(x), t = exp_less_one(a);
    return odd(a > 80.0f ? half_exp(a) : 0.5f * (t + t / (t + 1.0f)), x);
}

inline F32 cosh(F32 x) {
    const F32 a = magnitude(x), e = exp(a);
    return canonical(a > 80.0f ? half_exp(a) : 0.5f * e + 0.5f / e);
}

inline F32 tanh(F32 x) {
    const F32 a = magnitude(x), t = exp_less_one(a > 10.0f ? splat(20.0f) : a + a);
    return odd(t / (t + 2.0f), x);
}

inline F32 asinh(F32 x) {
    const F32 a = magnitude(x);
    const F32 near = ln_one_plus(a + a * a / (1.0f + square_root(1.0f + a * a)));
    return odd(a > 0x1p14f ? ln(a) + kLn2 : near, x);
}

inline F32 acosh(F32 x) {
    const F32 t = x - 1.0f;
    const F32 near = ln_one_plus(t + square_root(t) * square_root(x + 1.0f));
    return canonical(x > 0x1p14f ? ln(x) + kLn2 : near);
}

inline F32 atanh(F32 x) {
    const F32 a = magnitude(x);
    return odd(a > 1.0f ? splat(__builtin_nanf("")) : 0.5f * ln_one_plus((a + a) / (1.0f - a)), x);
}

inline F32 sigmoid(F32 x) {
    const F32 e = exp(-magnitude(x));
    return canonical((x < 0.0f ? e : splat(1.0f)) / (1.0f + e));
}

// The angle of a point with x, y >= 0. A turn by a multiple of 45 degrees brings it near the axis.
inline F32 angle(F32 y, F32 x) {
    const I32 steep = y > 2.4142137f * x, middling = y > 0.41421357f * x;
    const F32 t = (steep ? -x : middling ? y - x : y) / (steep ? y : middling ? y + x : x);
    const F32 turn = steep ? splat(kHalfPi) : middling ? splat(kHalfPi / 2) : F32{};
    const F32 tail = polynomial(t * t, -1.0f / 3, 1.0f / 5, -1.0f / 7, 1.0f / 9, -1.0f / 11,
                                1.0f / 13, -1.0f / 15, 1.0f / 17);
    return turn + (t + t * (t * t * tail));
}

inline F32 atan(F32 x) { return odd(angle(magnitude(x), splat(1.0f)), x); }

inline F32 asin(F32 x) { return odd(angle(magnitude(x), square_root((1.0f - x) * (1.0f + x))), x); }

inline F32 acos(F32 x) {
    return canonical(2.0f * angle(square_root(1.0f - x), square_root(1.0f + x)));
}

struct Direction {
    F32 sine, cosine;
};

// Of an angle a >= 0, which is n quarter turns and a rest of at most an eighth.
inline Direction direction(F32 a) {
    constexpr float kRounder = 0x1.8p23f;
    const F32 rounded = a * (1.0f / kHalfPi) + kRounder;
    // The first part of pi / 2 is short enough that its product with n is exact.
    const Pack<double> n = __builtin_convertvector(rounded - kRounder, Pack<double>);
    const Pack<double> rest =
        __builtin_convertvector(a, Pack<double>) - n * 0x1.921fb544p+0 - n * 0x1.0b4611a626331p-34;
    const F32 r = __builtin_convertvector(rest, F32), r2 = r * r;
    const F32 s = r + r * (r2 * polynomial(r2, -1.0f / 6, 1.0f / 120, -1.0f / 5040, 1.0f / 362880));
    const F32 c =
        polynomial(r2, 1.0f, -1.0f / 2, 1.0f / 24, -1.0f / 720, 1.0f / 40320, -1.0f / 3628800);
    const I32 quarters = (I32)rounded, swapped = (quarters & 1) != 0;
    Direction result{swapped ? c : s, swapped ? -s : c};
    if (const uint32_t far = bits_of(a > 0x1p17f)) {  // Twice the range that CANN promises.
        for (size_t lane = 0; lane < kLanes; ++lane) {
            if (!(far >> lane & 1)) continue;
            const double turn = quarters[lane] & 2 ? -1 : 1;  // Undone below.
            result.sine[lane] = static_cast<float>(turn * __builtin_sin(a[lane]));
            result.cosine[lane] = static_cast<float>(turn * __builtin_cos(a[lane]));
        }
    }
    const I32 opposite = (quarters & 2) != 0;
    return {opposite ? -result.sine : result.sine, opposite ? -result.cosine : result.cosine};
}

inline F32 sin(F32 x) { return odd(direction(magnitude(x)).sine, x); }
inline F32 cos(F32 x) { return canonical(direction(magnitude(x)).cosine); }

inline F32 tan(F32 x) {
    const Direction d = direction(magnitude(x));
    return odd(d.sine / d.cosine, x);
}

// For a >= 0. The polynomial is a least-squares fit of (1 + 2a) e^(a^2) erfc(a) up to 10.5.
inline F32 erfc_of_positive(F32 a) {
    a = a > 10.5f ? splat(10.5f) : a;
    const F32 scaled = polynomial((a - 2.0f) / (a + 2.0f), 1.2769784f, -0.0927639709f,
                                  -0.166031634f, 0.164055134f, -0.0542021835f, -0.00805826203f,
                                  0.00862477218f, 0.0013081903f, -0.00122273766f, -0.00039443197f);
    const F32 high = (F32)((I32)a & ~0xfff);  // Its square is exact.
    return scaled / (1.0f + 2.0f * a) * exp((high - a) * (high + a)) * exp(-high * high);
}

inline F32 erfc(F32 x) {
    const F32 tail = erfc_of_positive(magnitude(x));
    return canonical(x < 0.0f ? 2.0f - tail : tail);
}

inline F32 erf(F32 x) {
    const F32 a = magnitude(x);
    const F32 series =
        polynomial(a * a, 1.0f, -1.0f / 3, 1.0f / 10, -1.0f / 42, 1.0f / 216, -1.0f / 1320,
                   1.0f / 9360, -1.0f / 75600, 1.0f / 685440, -1.0f / 6894720);
    const F32 far = 1.0f - erfc_of_positive(a > 4.0f ? splat(4.0f) : a);
    return odd(a < 0.875f ? a * (0x1.20dd76p+0f * series) : far, x);
}

}  // namespace floats
}  // namespace
}  // namespace asc_model::simd
