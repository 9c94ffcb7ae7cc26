// Conversions of integers that int32 cannot hold, worked out on their two halves.
#pragma once

#include "simd/kernels/conversion.h"
#include "simd/kernels/integers.h"

namespace asc_model::simd {
namespace {

// One register's worth of 64-bit integers.
struct Long {
    U32 low, high;

    static Long of(uint64_t value) {
        return {U32{} + static_cast<uint32_t>(value), U32{} + static_cast<uint32_t>(value >> 32)};
    }
    static Long at(Halves halves, size_t i) {
        return {load<uint32_t>(halves.low, i), load<uint32_t>(halves.high, i)};
    }
    void put(Halves halves, size_t i) const {
        store(halves.low, i, low);
        store(halves.high, i, high);
    }

    Long unless(I32 truth, Long other) const {
        return {truth ? other.low : low, truth ? other.high : high};
    }
    Long negated_if(I32 truth) const { return unless(truth, {-low, low == 0 ? -high : ~high}); }
    // As unsigned numbers.
    I32 exceeds(Long other) const {
        return (high > other.high) | ((high == other.high) & (low > other.low));
    }
};

// A count of 32 or more, or one that is negative, shifts everything out.
inline U32 shifted_left(U32 x, I32 count) { return Integers<uint32_t>::shift_left(x, (U32)count); }
inline U32 shifted_right(U32 x, I32 count) {
    return Integers<uint32_t>::shift_right(x, (U32)count);
}

// The bits of a number under 2^24, which a float holds exactly.
inline I32 short_length(U32 x) {
    return x == 0 ? I32{} : ((I32)lanes_as<float>((I32)x) >> 23) - 126;
}

// An infinity saturates in any case, and a NaN gives zero.
void whole_float32_to_halves(Halves dst, const void* src, size_t count, Limits limits,
                             bool saturate) {
    const auto least = static_cast<float>(limits.least);
    const float beyond = 2.0f * static_cast<float>(limits.greatest / 2 + 1);
    for (size_t i = 0; i < count; i += kLanes) {
        const F32 x = load<float>(src, i);
        // The exponents of a zero and of a NaN shift all of the significand out.
        const U32 significand = ((U32)x & 0x7fffff) | 0x800000;
        const I32 up = ((I32)magnitude(x) >> 23) - 150;
        const Long size{shifted_left(significand, up) | shifted_right(significand, -up),
                        shifted_left(significand, up - 32) | shifted_right(significand, 32 - up)};
        const I32 clamps = saturate ? ~I32{} : magnitude(x) == kInfinity;
        size.negated_if(x < 0.0f)
            .unless(clamps & (x < least), Long::of(limits.least))
            .unless(clamps & (x >= beyond), Long::of(limits.greatest))
            .put(dst, i);
    }
}

void halves_to_float32(void* dst, Halves src, size_t count, bool is_signed,
                       const RoundingRule& shared_rule) {
    const RoundingRule rule = shared_rule;  // A copy, which the stores cannot alias.
    for (size_t i = 0; i < count; i += kLanes) {
        const Long value = Long::at(src, i);
        const I32 negative = is_signed ? (I32)value.high < 0 : I32{};
        const Long size = value.negated_if(negative);
        // The top 32 bits, of which the last also tells whether any below it is set.
        const I32 is_long = size.high >> 24 != 0;
        const I32 dropped = short_length(is_long ? size.high >> 8 : size.high) + (is_long & 8);
        const U32 top = shifted_left(size.high, 32 - dropped) | shifted_right(size.low, dropped) |
                        ((U32)(shifted_left(size.low, 32 - dropped) != 0) & 1);
        // A float keeps 24 of them. Only the last of those, and the rest, bear on the rounding.
        const I32 cut = short_length(top >> 24);
        const I32 even = (I32)(top >> (U32)cut) & ~1;
        const F32 units =
            lanes_as<float>((I32)(top - ((U32)even << (U32)cut))) * power_of_two(-cut);
        const F32 rounded = lanes_as<float>(even + round_units(units, negative, rule)) *
                            power_of_two(cut + dropped);
        store(dst, i, negative ? -rounded : rounded);
    }
}

// By way of a double. What that cannot hold of a long integer is folded into its last bit first, so
// that only the second conversion rounds.
void halves_to_nearest_float32(void* dst, Halves src, size_t count, bool is_signed) {
    const uint32_t bias = is_signed ? 0 : kSignBit;
    for (size_t i = 0; i < count; i += kLanes) {
        const auto [low, high] = Long::at(src, i);
        const I32 is_long = high + (is_signed ? 1 << 21 : 0) >= (is_signed ? 1u << 22 : 1u << 21);
        const U32 folded = is_long ? (low | ((low & 0x7ff) + 0x7ff)) & ~0x7ffu : low;
        const auto upper = lanes_as<double>((I32)(high ^ bias)) + static_cast<double>(bias);
        const auto lower = lanes_as<double>((I32)folded ^ kSignBit) + 0x1p31;
        store(dst, i, lanes_as<float>(upper * 0x1p32 + lower));
    }
}

void clamp_halves(Halves halves, size_t count, bool is_signed, Limits limits) {
    const Long least = Long::of(limits.least), greatest = Long::of(limits.greatest);
    for (size_t i = 0; i < count; i += kLanes) {
        const Long value = Long::at(halves, i);
        const I32 negative = is_signed ? (I32)value.high < 0 : I32{};
        const I32 too_low = limits.least == 0 ? negative : negative & least.exceeds(value);
        value.unless(too_low, least)
            .unless(~negative & value.exceeds(greatest), greatest)
            .put(halves, i);
    }
}

}  // namespace
}  // namespace asc_model::simd
