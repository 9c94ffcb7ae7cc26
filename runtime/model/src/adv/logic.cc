// Operations on the bits and the truth of each element.
#include <cmath>
#include <functional>

#include "adv/elementwise.h"

namespace asc_model::adv {
namespace {

// Stores 1 for each set bit, and 0 for the others.
void store_truths(const Operand& dst, int64_t first, int64_t count, const Bits& bits) {
    Scalar one(uint8_t{1});
    if (dst.dtype != DType::Bool) simd::convert(dst.dtype, &one.bits, DType::UInt8, "\1", 1);
    const int64_t width = size_of(dst.dtype);
    simd::select(width, dst.data + first * width, bits.bytes, each(one), vector::zeros(), count);
}

template <typename Combine>
void connect(Instruction& instruction, const Operand& dst, Input a, Input b, Combine combine) {
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        Bits left = zeros_of(a, first, count);
        const Bits right = zeros_of(b, first, count);
        for (size_t i = 0; i < sizeof left.bytes; ++i)
            left.bytes[i] = static_cast<uint8_t>(combine(~left.bytes[i], ~right.bytes[i]));
        store_truths(dst, first, count, left);
    });
}

// Whether each magnitude stands in that relation to infinity, or whether it does not.
void classify(Instruction& instruction, const Operand& dst, Input src, simd::Relation relation,
              bool negated = false) {
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        const Alu alu(instruction, DType::Float32, count);
        const float infinity = INFINITY;
        Buffer magnitudes;
        alu(Unary::Abs, magnitudes, alu.converted(src.dtype, src.from(first).data, magnitudes));
        Bits bits;
        simd::compare(relation, DType::Float32, bits.bytes, magnitudes, each(infinity), count);
        for (uint8_t& byte : bits.bytes) byte ^= negated ? 0xff : 0;
        store_truths(dst, first, count, bits);
    });
}

void choose(Instruction& instruction, const Operand& dst, Input if_true, Input if_false,
            Input condition) {
    const int64_t width = size_of(dst.dtype);
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        simd::select(width, dst.data + first * width, zeros_of(condition, first, count).bytes,
                     if_false.from(first), if_true.from(first), count);
    });
}

}  // namespace

void bitwise_and(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                 const Operand& src1) {
    apply(instruction, Binary::And, dst, src0.data, src1.data);
}

void bitwise_or(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                const Operand& src1) {
    apply(instruction, Binary::Or, dst, src0.data, src1.data);
}

void bitwise_not(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Unary::Not, dst, src.data);
}

void bitwise_xor(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src0, const Operand& src1) {
    const int64_t width = size_of(dst.dtype);
    const auto kernel = [&](int64_t count, std::byte* to, const std::byte* a, const std::byte* b) {
        const Alu alu(instruction, DType::UInt8, count * width);
        Buffer either, both;
        alu(Binary::Or, either, a, b);
        alu(Binary::And, both, a, b);
        alu(Unary::Not, both, both);
        alu(Binary::And, to, either, both);
    };
    vector::for_each_short_span(lanes, kernel, dst, src0, src1);
}

void logical_and(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                 const Operand& src1) {
    connect(instruction, dst, src0, src1, std::bit_and());
}

void logical_and(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                 Scalar src1) {
    connect(instruction, dst, src0, src1, std::bit_and());
}

void logical_and(Instruction& instruction, const Lanes&, const Operand& dst, Scalar src0,
                 const Operand& src1) {
    connect(instruction, dst, src0, src1, std::bit_and());
}

void logical_or(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                const Operand& src1) {
    connect(instruction, dst, src0, src1, std::bit_or());
}

void logical_or(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                Scalar src1) {
    connect(instruction, dst, src0, src1, std::bit_or());
}

void logical_or(Instruction& instruction, const Lanes&, const Operand& dst, Scalar src0,
                const Operand& src1) {
    connect(instruction, dst, src0, src1, std::bit_or());
}

void logical_xor(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
                 const Operand& src1) {
    connect(instruction, dst, src0, src1, std::bit_xor());
}

void logical_not(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src) {
    in_pieces(lanes.count, [&](int64_t first, int64_t count) {
        store_truths(dst, first, count, zeros_of(src, first, count));
    });
}

void is_finite(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    classify(instruction, dst, src, simd::Relation::Less);
}

void is_inf(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    classify(instruction, dst, src, simd::Relation::Equal);
}

void is_nan(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    classify(instruction, dst, src, simd::Relation::LessEqual, true);
}

void where(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
           const Operand& src1, const Operand& condition) {
    choose(instruction, dst, src0, src1, condition);
}

void where(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src0,
           Scalar src1, const Operand& condition) {
    choose(instruction, dst, src0, src1, condition);
}

void where(Instruction& instruction, const Lanes&, const Operand& dst, Scalar src0,
           const Operand& src1, const Operand& condition) {
    choose(instruction, dst, src0, src1, condition);
}

void where(Instruction& instruction, const Lanes&, const Operand& dst, Scalar src0, Scalar src1,
           const Operand& condition) {
    choose(instruction, dst, src0, src1, condition);
}

}  // namespace asc_model::adv
