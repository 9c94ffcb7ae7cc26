// The two 16-bit floating-point types, which are built into the device compiler.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"

namespace asc_model {

// Both narrowings round once, to the nearest even value, and overflow to infinity.
ASC_MODEL_API __attribute__((const)) uint16_t half_bits(double value) noexcept;
ASC_MODEL_API __attribute__((const)) uint16_t bfloat16_bits(double value) noexcept;
ASC_MODEL_API __attribute__((const)) float half_value(uint16_t bits) noexcept;
ASC_MODEL_API __attribute__((const)) float bfloat16_value(uint16_t bits) noexcept;

// Converts to and from any arithmetic type, and computes in float.
template <uint16_t (*Narrow)(double) noexcept, float (*Widen)(uint16_t) noexcept>
struct Float16 {
    uint16_t bits;

    Float16() = default;
    template <typename From, typename = decltype(static_cast<double>(From()))>
    ASC_MODEL_INLINE Float16(From value) : bits(Narrow(static_cast<double>(value))) {}
    ASC_MODEL_INLINE operator float() const { return Widen(bits); }

    Float16& operator+=(float other) { return *this = *this + other; }
    Float16& operator-=(float other) { return *this = *this - other; }
    Float16& operator*=(float other) { return *this = *this * other; }
    Float16& operator/=(float other) { return *this = *this / other; }
};

}  // namespace asc_model

using half = asc_model::Float16<asc_model::half_bits, asc_model::half_value>;
using bfloat16_t = asc_model::Float16<asc_model::bfloat16_bits, asc_model::bfloat16_value>;
