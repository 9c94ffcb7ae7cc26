// Element types as values, and a number that carries its type.
#pragma once

#include <stdint.h>

#include "asc_model/float16.h"

namespace AscendC {
struct int4b_t {
    int8_t bits;
};
}  // namespace AscendC

namespace asc_model {

enum class DType : uint8_t {
    Bool,
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Int4,  // Only the element of a tensor, two to a byte.
    // The 950's own, which the model moves but does not compute with.
    Float8_e4m3fn,
    Float8_e5m2,
    Float8_e8m0fnu,
    Hifloat8,
    Float4_e2m1,
    Float4_e1m2,
    Complex32,
    Complex64,
};

constexpr bool is_opaque(DType dtype) { return dtype > DType::Int4; }

template <DType kType, typename Bits>
struct Opaque {
    Bits bits;
};

constexpr int64_t size_of(DType dtype) {
    constexpr int8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 1, 1, 1, 1, 1, 1, 1, 4, 8};
    return sizes[static_cast<int>(dtype)];
}

constexpr int bits_of(DType dtype) {
    const bool paired =
        dtype == DType::Int4 || dtype == DType::Float4_e2m1 || dtype == DType::Float4_e1m2;
    return paired ? 4 : static_cast<int>(size_of(dtype)) * 8;
}

// The catalog's name of the type, such as "float16".
ASC_MODEL_API const char* name_of(DType dtype);

template <typename T>
constexpr DType integer_dtype() {
    static_assert(static_cast<T>(3) / 2 == 1, "the CPU model does not know this element type");
    const int signed_type = sizeof(T) == 1 ? 1 : sizeof(T) == 2 ? 3 : sizeof(T) == 4 ? 5 : 7;
    return static_cast<DType>(signed_type + (static_cast<T>(-1) > 0));
}

template <typename T>
inline constexpr DType dtype_of = integer_dtype<T>();
template <>
inline constexpr DType dtype_of<bool> = DType::Bool;
template <>
inline constexpr DType dtype_of<half> = DType::Float16;
template <>
inline constexpr DType dtype_of<bfloat16_t> = DType::BFloat16;
template <>
inline constexpr DType dtype_of<float> = DType::Float32;
template <>
inline constexpr DType dtype_of<double> = DType::Float64;
template <>
inline constexpr DType dtype_of<AscendC::int4b_t> = DType::Int4;
template <DType kType, typename Bits>
inline constexpr DType dtype_of<Opaque<kType, Bits>> = kType;

// An argument whose type is a tensor's element type. It reaches the library as the author wrote
// it, and is converted there, where a value that does not fit can be reported.
struct Scalar {
    DType dtype = DType::Int32;
    uint64_t bits = 0;  // The value's bytes, from the lowest; the rest are zero.

    Scalar() = default;
    template <typename T, typename = decltype(static_cast<double>(T()))>
    ASC_MODEL_INLINE Scalar(T value) {
        if constexpr (__is_enum(T)) {
            *this = Scalar(static_cast<int64_t>(value));
        } else {
            dtype = dtype_of<T>;
            __builtin_memcpy(&bits, &value, sizeof(T));
        }
    }
    template <DType kType, typename Bits>
    ASC_MODEL_INLINE Scalar(Opaque<kType, Bits> value) : dtype(kType), bits(value.bits) {}

    // The bytes as a T, with no conversion.
    template <typename T>
    ASC_MODEL_INLINE T as() const {
        T value;
        __builtin_memcpy(&value, &bits, sizeof(T));
        return value;
    }
};

// A variable of the kernel, of an element type, that a call fills in.
class Output {
public:
    template <typename T, typename = decltype(static_cast<double>(T()))>
    ASC_MODEL_INLINE Output(T& variable) : variable_(&variable), bytes_(sizeof(T)) {}

    void set_bits(uint64_t bits) const { __builtin_memcpy(variable_, &bits, bytes_); }

private:
    void* variable_;
    unsigned bytes_;
};

}  // namespace asc_model

using fp8_e4m3fn_t = asc_model::Opaque<asc_model::DType::Float8_e4m3fn, uint8_t>;
using fp8_e5m2_t = asc_model::Opaque<asc_model::DType::Float8_e5m2, uint8_t>;
using fp8_e8m0_t = asc_model::Opaque<asc_model::DType::Float8_e8m0fnu, uint8_t>;
using hifloat8_t = asc_model::Opaque<asc_model::DType::Hifloat8, uint8_t>;
using fp4x2_e2m1_t = asc_model::Opaque<asc_model::DType::Float4_e2m1, uint8_t>;
using fp4x2_e1m2_t = asc_model::Opaque<asc_model::DType::Float4_e1m2, uint8_t>;
using complex32 = asc_model::Opaque<asc_model::DType::Complex32, uint32_t>;
using complex64 = asc_model::Opaque<asc_model::DType::Complex64, uint64_t>;
