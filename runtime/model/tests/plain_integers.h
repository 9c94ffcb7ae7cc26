// Integer work an element at a time in 128 bits: the reference for the loops on lanes.
#pragma once

#include "simd/simd.h"

namespace asc_model::simd::plain {

void apply(Unary op, DType type, void* dst, const void* src, size_t count, bool saturate);
void apply(Binary op, DType type, void* dst, Source a, Source b, size_t count, bool saturate);
void compare(Relation relation, DType type, uint8_t* bits, Source a, Source b, size_t count);

void resize(DType to, void* dst, DType from, const void* src, size_t count, bool saturate);
void to_floats(float* dst, DType from, const void* src, size_t count, Rounding rounding);
void from_whole_floats(DType to, void* dst, const float* src, size_t count, bool saturate);

}  // namespace asc_model::simd::plain
