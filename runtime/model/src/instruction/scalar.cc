// Converts scalars between types.
#include "instruction/scalar.h"

#include <cmath>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model {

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

std::string text_of(Scalar value) {
    if (is_real(value.dtype)) return std::to_string(real_value(value));
    return value.dtype == DType::UInt64 ? concat(value.bits) : concat(integer_value(value));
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
        fail(Kind::Parameter,
             concat("is given ", text_of(value), " for ", spell(name), ", which does not fit ",
                    dtype),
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
