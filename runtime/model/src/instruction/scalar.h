// Reads the value of a `Scalar`, whatever its type.
#pragma once

#include "asc_model/scalar.h"
#include "machine/observer.h"

namespace asc_model {

constexpr bool is_real(DType dtype) { return dtype >= DType::Float16 && dtype <= DType::Float64; }

// The bytes of `count` elements.
constexpr int64_t bytes_of(DType dtype, int64_t count) { return count * bits_of(dtype) / 8; }

int64_t integer_value(Scalar);  // Of a type that is not real.
double real_value(Scalar);

// Tells the observers of a store to global memory before any other core can see it.
void announce_store(Instruction&, const struct Operand& element, Sync::Step);

}  // namespace asc_model
