// Conversions between the types in memory and the 32-bit lanes, on one register.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

template <typename From, typename To>
Pack<To> resize(Pack<From> x) {
    return lanes_as<To>(x);
}

// Cuts `units`, a magnitude under 2^31, to a whole number, which the rule may then raise by one.
inline I32 round_units(F32 units, I32 negative, const RoundingRule& rule) {
    const I32 whole = lanes_as<int32_t>(units);
    const F32 if_even = negative ? splat(rule.above[1][0]) : splat(rule.above[0][0]);
    const F32 if_odd = negative ? splat(rule.above[1][1]) : splat(rule.above[0][1]);
    const F32 above = (whole & 1) != 0 ? if_odd : if_even;
    return units - lanes_as<float>(whole) > above ? whole + 1 : whole;
}

inline U16 with_sign_of(F32 x, I32 bits) {
    return lanes_as<uint16_t>(x == x ? bits | ((I32)x >> 16 & 0x8000) : I32{} + 0x7fff);
}

inline U16 to_float16(F32 x, const RoundingRule& rule) {
    // Whatever is finite and too large rounds as the last float under 2^16 does: to the largest
    // float16, or on to infinity.
    constexpr float kLast = 0x1.fffffep15f;
    const F32 size = magnitude(x) < kLast ? magnitude(x) : splat(kLast);
    const I32 exponent = size < 0x1p-14f ? I32{} - 14 : ((I32)size >> 23) - 127;
    // The significand's leading one, and any carry out of it, add to the exponent's field.
    const I32 significand = round_units(size * power_of_two(10 - exponent), (I32)x < 0, rule);
    const I32 bits = ((exponent + 14) << 10) + significand;
    return with_sign_of(x, magnitude(x) == kInfinity ? I32{} + 0x7c00 : bits);
}

inline U16 to_bfloat16(F32 x, const RoundingRule& rule) {
    const I32 bits = (I32)magnitude(x);
    // Only the last bit that is kept, and the 16 that are not, bear on the rounding.
    const F32 units = lanes_as<float>(bits & 0x1ffff) * 0x1p-16f;
    return with_sign_of(x, (bits >> 16 & ~1) + round_units(units, (I32)x < 0, rule));
}

// A zero comes out positive, as on the chip.
inline F32 to_whole_float32(F32 x, const RoundingRule& rule) {
    const I32 has_fraction = magnitude(x) < 0x1p23f;
    const I32 whole = round_units(has_fraction ? magnitude(x) : F32{}, (I32)x < 0, rule);
    return has_fraction ? lanes_as<float>((I32)x < 0 ? -whole : whole) : canonical(x);
}

inline I32 whole_float32_to_int32(F32 x) {
    const I32 fitting = lanes_as<int32_t>(magnitude(x) < 0x1p31f ? x : F32{});
    return x >= 0x1p31f ? I32{} + INT32_MAX : x <= -0x1p31f ? I32{} + INT32_MIN : fitting;
}

inline F32 from_bfloat16(U16 x) { return canonical((F32)(lanes_as<uint32_t>(x) << 16)); }

#if ASC_SIMD_LANES >= 8

inline F32 from_float16(U16 x) { return canonical(native_from_float16(x)); }
inline U16 to_nearest_float16(F32 x) { return native_to_float16(canonical(x)); }

#else

inline F32 from_float16(U16 x) {
    const U32 all = lanes_as<uint32_t>(x);
    const I32 bits = (I32)(all & 0x7fff);
    const I32 subnormal = (I32)(lanes_as<float>(bits) * 0x1p-24f);
    const I32 normal = (bits << 13) + ((127 - 15) << 23);
    const I32 size = bits < 0x400 ? subnormal : bits < 0x7c00 ? normal : normal | 0x7f800000;
    return canonical((F32)((U32)size | (all & 0x8000) << 16));
}

inline U16 to_nearest_float16(F32 x) { return to_float16(x, rule_of(Rounding::NearestEven)); }

#endif

template <auto Round>
void map_rounding(void* dst, const void* src, size_t count, const RoundingRule& shared_rule) {
    const RoundingRule rule = shared_rule;  // A copy, which the stores cannot alias.
    for (size_t i = 0; i < count; i += kLanes) store(dst, i, Round(load<float>(src, i), rule));
}

}  // namespace
}  // namespace asc_model::simd
