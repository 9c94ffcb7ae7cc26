// Converts scalars between types.
#include "instruction/scalar.h"

#include <cmath>
#include <cstring>

#include "instruction/instruction.h"
#include "machine/core.h"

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

const char* name_of(DType dtype) {
    constexpr const char* names[] = {
        "bool",        "int8",        "uint8",         "int16",       "uint16",         "int32",
        "uint32",      "int64",       "uint64",        "float16",     "bfloat16",       "float32",
        "float64",     "int4",        "float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu", "hifloat8",
        "float4_e2m1", "float4_e1m2", "complex32",     "complex64"};
    return names[static_cast<int>(dtype)];
}

int64_t integer_value(Scalar value) {
    switch (value.dtype) {
        case DType::Int8:
            return value.as<int8_t>();
        case DType::Int16:
            return value.as<int16_t>();
        case DType::Int32:
            return value.as<int32_t>();
        default:
            return value.as<int64_t>();
    }
}

double real_value(Scalar value) {
    switch (value.dtype) {
        case DType::Float16:
            return value.as<half>();
        case DType::BFloat16:
            return value.as<bfloat16_t>();
        case DType::Float32:
            return value.as<float>();
        case DType::Float64:
            return value.as<double>();
        case DType::UInt64:
            return static_cast<double>(value.bits);
        default:
            return static_cast<double>(integer_value(value));
    }
}

void announce_store(Instruction& instruction, const Operand& element, Sync::Step step) {
    if (!element.region) return;
    Sync sync{step};
    sync.first_byte = element.region->base() + element.extent.begin;
    instruction.core.notify(sync);
}

Scalar Instruction::convert(Name name, Scalar value, DType dtype) const {
    if (value.dtype == dtype) return value;
    if (is_opaque(value.dtype)) fail_dtype(value.dtype);
    if (is_opaque(dtype) && value.bits != 0) fail_dtype(dtype);  // Zero has no bit set in any.
    switch (dtype) {
        case DType::Bool:
            return real_value(value) != 0;
        case DType::Float16:
            return half(real_value(value));
        case DType::BFloat16:
            return bfloat16_t(real_value(value));
        case DType::Float32:
            return static_cast<float>(real_value(value));
        case DType::Float64:
            return real_value(value);
        default:
            break;
    }
    // Either reading of the bits will do, since kernels write 0xffff for an int16 of all ones.
    const int bits = bits_of(dtype);
    const double real = std::trunc(real_value(value));
    const bool fits = real >= -std::ldexp(1, bits - 1) && real < std::ldexp(1, bits);
    if (!fits && (is_real(value.dtype) || bits < 64)) {
        const std::string shown =
            is_real(value.dtype) ? std::to_string(real) : concat(integer_value(value));
        fail(Kind::Parameter,
             concat("is given ", shown, " for ", spell(name), ", which does not fit ", dtype),
             "Give a value that the tensor's type can hold.");
    }
    Scalar result;
    result.dtype = dtype;
    result.bits = !is_real(value.dtype) ? static_cast<uint64_t>(integer_value(value))
                  : real < 0            ? static_cast<uint64_t>(static_cast<int64_t>(real))
                                        : static_cast<uint64_t>(real);
    result.bits &= ~uint64_t{0} >> (64 - bits);
    return result;
}

}  // namespace asc_model
