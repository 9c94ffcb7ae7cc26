// Converts single values to and from the two floating types of 16 bits.
#include "asc_model/float16.h"

#include <algorithm>
#include <cmath>

namespace asc_model {
namespace {

// A binary format of 16 bits with that many bits of fraction.
template <int kFraction>
struct Format {
    static constexpr int kBias = (1 << (14 - kFraction)) - 1;
    static constexpr int kInfinity = 0x7fff >> kFraction << kFraction;

    static uint16_t narrow(double value) {
        const int sign = std::signbit(value) ? 0x8000 : 0;
        if (std::isnan(value)) return sign | kInfinity | 1 << (kFraction - 1);
        const int exponent = std::max(std::ilogb(value), 1 - kBias);
        if (exponent > kBias) return sign | kInfinity;
        // A significand that rounds up to a power of two carries into the exponent.
        const double significand =
            std::nearbyint(std::ldexp(std::fabs(value), kFraction - exponent));
        return sign | (((exponent + kBias - 1) << kFraction) + static_cast<int>(significand));
    }

    static float widen(uint16_t bits) {
        const int magnitude = bits & 0x7fff;
        const int exponent = std::max(magnitude >> kFraction, 1);
        const auto significand = static_cast<float>(magnitude - ((exponent - 1) << kFraction));
        const float value = magnitude > kInfinity ? NAN
                            : magnitude == kInfinity
                                ? INFINITY
                                : std::ldexp(significand, exponent - kBias - kFraction);
        return bits & 0x8000 ? -value : value;
    }
};

}  // namespace

uint16_t half_bits(double value) noexcept { return Format<10>::narrow(value); }
uint16_t bfloat16_bits(double value) noexcept { return Format<7>::narrow(value); }
float half_value(uint16_t bits) noexcept { return Format<10>::widen(bits); }
float bfloat16_value(uint16_t bits) noexcept { return Format<7>::widen(bits); }

}  // namespace asc_model
