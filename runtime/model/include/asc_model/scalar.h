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
};

constexpr int64_t size_of(DType dtype) {
    constexpr int8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 1};
    return sizes[static_cast<int>(dtype)];
}

constexpr int bits_of(DType dtype) {
    return dtype == DType::Int4 ? 4 : static_cast<int>(size_of(dtype)) * 8;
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
