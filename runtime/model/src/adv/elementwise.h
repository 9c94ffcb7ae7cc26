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

// Unlike `simd::convert`, this leaves a float that has the type already as it is.
inline void copy_as(DType to, void* dst, DType from, const void* src, int64_t count,
                    simd::Saturation saturation = {}) {
    if (to != from) {
        simd::convert(to, dst, from, src, count, simd::Rounding::NearestEven, saturation);
    } else {
        std::memcpy(dst, src, count * size_of(to));
    }
}

inline float as_float(const Scalar& scalar) {
    float value;
    copy_as(DType::Float32, &value, scalar.dtype, &scalar.bits, 1);
    return value;
}

// A source that is a tensor in some overloads, and a number in others.
class Input {
public:
    Input(const Operand& tensor) : dtype(tensor.dtype), source_(tensor.data) {
        source_.repeats = !tensor.footprint.by_lanes && tensor.extent.size() == size_of(dtype);
    }
    Input(const Scalar& number) : dtype(number.dtype), source_(each(number)) {}

    simd::Source from(int64_t element) const {
        if (source_.repeats) return source_;
        return static_cast<const std::byte*>(source_.data) + element * size_of(dtype);
    }

    const DType dtype;

private:
    simd::Source source_;
};

// Calls `body(first, count)` on pieces that fit a `Buffer`.
template <typename Body>
void in_pieces(int64_t count, Body body) {
    for (int64_t first = 0; first < count; first += vector::kShortSpan)
        body(first, std::min(vector::kShortSpan, count - first));
}

// A bit for each element of a piece.
struct Bits {
    alignas(8) uint8_t bytes[vector::kShortSpan / 8] = {};
};

inline Bits zeros_of(const Input& src, int64_t first, int64_t count) {
    Bits bits;
    simd::compare(simd::Relation::Equal, src.dtype == DType::Bool ? DType::UInt8 : src.dtype,
                  bits.bytes, src.from(first), vector::zeros(), count);
    return bits;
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
        copy_as(dst.dtype, to, DType::Float32, result, count, alu.saturation);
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
