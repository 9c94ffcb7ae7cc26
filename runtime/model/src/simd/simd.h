// The vector unit's arithmetic on spans of elements, with the same bits on every host.
//
// A span has any length and any alignment. A destination may be one of its sources, but may not
// overlap one in part. Every NaN that a computation gives is the positive one with all bits set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "asc_model/scalar.h"

namespace asc_model::simd {

enum class Unary { Abs, Neg, Relu, Not, Exp, Ln, Sqrt, Rsqrt, Reciprocal };

// Of floating types only. Each is within 4 ulp of the exact result.
enum class Function {
    Log2,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Erfc,
    Sign,
    Sigmoid,
};

enum class Binary {
    Add,
    Sub,
    Mul,
    Div,  // An integer quotient is truncated, and has all bits set if the divisor is zero.
    Max,  // A NaN wins, and +0 is greater than -0.
    Min,
    LeakyRelu,  // a, or a * b if the sign bit of a is set.
    And,
    Or,
    ShiftLeft,   // Logical. A count of the type's width or more shifts everything out.
    ShiftRight,  // Arithmetic for signed types.
};

// All are false if either side is a NaN. Unlike IEEE 754, the chip makes no exception for "not
// equal".
enum class Relation { Less, LessEqual, Equal, NotEqual };

enum class Rounding { NearestEven, Floor, Ceil, NearestAway, Truncate, Odd };

// What becomes of a result that its type cannot hold. The defaults are those of a kernel's start.
struct Saturation {
    bool floats = false;    // float16 and bfloat16 give the largest finite value, and 0 for a NaN.
    bool integers = false;  // Integer arithmetic clamps rather than wraps.
    bool casts = true;      // A conversion to an integer type clamps rather than wraps.
};

// An operand: consecutive elements, or one element that stands for all of them.
struct Source {
    Source(const void* elements) : data(elements) {}
    static Source repeating(const void* element) {
        Source source(element);
        source.repeats = true;
        return source;
    }

    const void* data;
    bool repeats = false;
};

// float16 and bfloat16 are computed in float32 and rounded once, which for the four operations and
// the square root is the correctly rounded result. Exp and Ln are within 1 ulp, Rsqrt within 2.
void apply(Unary op, DType type, void* dst, const void* src, size_t count, Saturation = {});
void apply(Function f, DType type, void* dst, const void* src, size_t count, Saturation = {});
void apply(Binary op, DType type, void* dst, Source a, Source b, size_t count, Saturation = {});

// Adds the elements one after another, and rounds each sum. There is at least one.
void accumulate(DType type, void* sum, const void* src, size_t count, Saturation = {});

// A NaN becomes the integer 0. Between equal floating types, this rounds to a whole number.
void convert(DType to, void* dst, DType from, const void* src, size_t count,
             Rounding = Rounding::NearestEven, Saturation = {});

// Bit i, counted from the low end of the first byte, stands for element i.
void compare(Relation relation, DType type, uint8_t* bits, Source a, Source b, size_t count);

// These only move elements, of `width` bytes: 1, 2, 4 or 8.
void select(size_t width, void* dst, const uint8_t* bits, Source set, Source clear, size_t count);
void fill(size_t width, void* dst, const void* element, size_t count);
// Neither destination may overlap the source.
void deinterleave(size_t width, void* even, void* odd, const void* src, size_t pairs);

// Calls `body(width)`, with a common width as a constant, so that moving one item is not a call.
template <typename Body>
void with_width(int64_t width, Body body) {
    if (width == 4) return body(std::integral_constant<int64_t, 4>{});
    if (width == 2) return body(std::integral_constant<int64_t, 2>{});
    if (width == 8) return body(std::integral_constant<int64_t, 8>{});
    body(width);
}

// Copies out of and into an array that is too large for the host's caches. `fetch` also starts to
// load as many bytes at `next`, which may be any address. `stream` leaves its bytes uncached.
void fetch(void* dst, const void* src, size_t bytes, uintptr_t next);
void stream(void* dst, const void* src, size_t bytes);

}  // namespace asc_model::simd
