// Reads the value of a `Scalar`, whatever its type.
#pragma once

#include <string>

#include "asc_model/scalar.h"

namespace asc_model {

constexpr bool is_real(DType dtype) { return dtype >= DType::Float16 && dtype <= DType::Float64; }

// The bytes of `count` elements.
constexpr int64_t bytes_of(DType dtype, int64_t count) { return count * bits_of(dtype) / 8; }

int64_t integer_value(Scalar);  // Of a type that is not real.
double real_value(Scalar);
std::string text_of(Scalar);

}  // namespace asc_model
