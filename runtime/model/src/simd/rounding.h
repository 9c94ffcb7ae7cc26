// The rounding modes as data, so that one kernel serves them all.
#pragma once

#include "simd/simd.h"

namespace asc_model::simd {

// A magnitude is cut to a whole number of units, and gains one if the fraction that was cut off
// exceeds `above[the value is negative][the whole number is odd]`.
struct RoundingRule {
    float above[2][2];
};

inline const RoundingRule& rule_of(Rounding rounding) {
    constexpr float kAny = 0.0f;
    constexpr float kFromHalf = 0x1.fffffep-2f;
    constexpr float kPastHalf = 0.5f;
    constexpr float kNever = 1.0f;
    static constexpr RoundingRule kRules[] = {
        {{{kPastHalf, kFromHalf}, {kPastHalf, kFromHalf}}},  // NearestEven
        {{{kNever, kNever}, {kAny, kAny}}},                  // Floor
        {{{kAny, kAny}, {kNever, kNever}}},                  // Ceil
        {{{kFromHalf, kFromHalf}, {kFromHalf, kFromHalf}}},  // NearestAway
        {{{kNever, kNever}, {kNever, kNever}}},              // Truncate
        {{{kAny, kNever}, {kAny, kNever}}},                  // Odd
    };
    return kRules[static_cast<int>(rounding)];
}

}  // namespace asc_model::simd
