// Runs the formula of a high-level call on contiguous operands, in float32 whatever their type.
#pragma once

#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::adv {

using simd::Function;
using vector::Alu;
using vector::Binary;
using vector::Buffer;
using vector::each;
using vector::Unary;

// An operand that is one number.
inline simd::Source each(const float& value) { return simd::Source::repeating(&value); }

inline float as_float(const Scalar& scalar) {
    float value;
    simd::convert(DType::Float32, &value, scalar.dtype, &scalar.bits, 1);
    return value;
}

// Calls `formula(alu, result, sources...)` on short spans of floats, and rounds each result once.
// `result` is never one of the sources.
template <typename Formula, typename... Sources>
void in_floats(Instruction& instruction, const Lanes& lanes, Formula formula, const Operand& dst,
               const Sources&... sources) {
    const auto kernel = [&](int64_t count, std::byte* to, auto... from) {
        const Alu alu(instruction, DType::Float32, count);
        alignas(64) float result[vector::kShortSpan];
        const auto widened = [&](const Operand& src, const void* data, Buffer&& buffer) {
            return static_cast<const float*>(alu.converted(src.dtype, data, buffer));
        };
        const auto room = [](const Operand&) {
            Buffer buffer;
            return buffer;
        };
        formula(alu, result, widened(sources, from, room(sources))...);
        if (dst.dtype == DType::Float32) {
            std::memcpy(to, result, count * sizeof(float));
        } else {
            alu.convert_to(dst.dtype, to, result);
        }
    };
    vector::for_each_short_span(lanes, kernel, dst, sources...);
}

// For a formula that no vector kernel computes: it is given one element of each source.
template <typename Formula, typename... Operands>
void by_element(Instruction& instruction, const Lanes& lanes, Formula formula,
                const Operands&... operands) {
    const auto loop = [&](const Alu& alu, float* result, auto... sources) {
        for (int64_t i = 0; i < alu.count; ++i)
            result[i] = static_cast<float>(formula(sources[i]...));
    };
    in_floats(instruction, lanes, loop, operands...);
}

// One operation of the vector unit, in the operands' own type.
template <typename Op, typename... Sources>
void apply(Instruction& instruction, Op op, const Operand& dst, Sources... sources) {
    Alu(instruction, dst.dtype, instruction.lanes.count)(op, dst.data, sources...);
}

}  // namespace asc_model::adv
