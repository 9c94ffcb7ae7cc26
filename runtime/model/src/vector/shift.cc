// Bit shifts, by one count or by a count for each element.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

constexpr Name kScalar{"scalarValue", "scalar"};

void check_count(Instruction& instruction, Scalar count) {
    int64_t value;
    simd::convert(DType::Int64, &value, count.dtype, &count.bits, 1);
    const bool unbounded = instruction.core.is(Generation::Ascend950);
    instruction.require_range(kScalar, value, 0, unbounded ? INT64_MAX : 8 * size_of(count.dtype));
}

// A signed element keeps its sign bit.
void shift_span_left(const Alu& alu, void* dst, const void* src, Source counts) {
    if (alu.dtype == unsigned_like(alu.dtype)) return alu(Binary::ShiftLeft, dst, src, counts);
    const Scalar sign_bit = uint64_t{1} << (8 * size_of(alu.dtype) - 1);
    const Scalar other_bits = sign_bit.bits - 1;
    Buffer signs;
    alu(Binary::And, signs, src, each(sign_bit));
    alu(Binary::ShiftLeft, dst, src, counts);
    alu(Binary::And, dst, dst, each(other_bits));
    alu(Binary::Or, dst, dst, signs);
}

}  // namespace

void shift_left(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, Scalar bits) {
    check_count(instruction, bits);
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        shift_span_left(Alu(instruction, dst.dtype, count), out, x, each(bits));
    };
    for_each_short_span(lanes, kernel, dst, src);
}

void shift_left(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* x, const void* bits) {
        shift_span_left(Alu(instruction, dst.dtype, count), out, x, bits);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void shift_right(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src, Scalar bits, bool round) {
    check_count(instruction, bits);
    if (round && instruction.core.is(Generation::Ascend950)) {
        instruction.fail(Kind::Parameter, "cannot round on this chip",
                         concat("Leave ", instruction.spell({"roundEn", "round_en"}), " false."));
    }
    const bool rounds = round && bits.bits != 0 && dst.dtype != unsigned_like(dst.dtype);
    const Scalar one = 1, all_but_one = bits.bits - 1;
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        const Alu alu(instruction, dst.dtype, count);
        if (!rounds) return alu(Binary::ShiftRight, out, x, each(bits));
        Buffer last_bit_out;
        alu(Binary::ShiftRight, last_bit_out, x, each(all_but_one));
        alu(Binary::And, last_bit_out, last_bit_out, each(one));
        alu(Binary::ShiftRight, out, x, each(bits));
        alu(Binary::Add, out, out, last_bit_out);
    };
    for_each_short_span(lanes, kernel, dst, src);
}

void shift_right(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src, Scalar bits) {
    shift_right(instruction, lanes, dst, src, bits, false);
}

void shift_right(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* x, const void* bits) {
        Alu(instruction, dst.dtype, count)(Binary::ShiftRight, out, x, bits);
    };
    for_each_span(lanes, kernel, dst, src0, src1);
}

}  // namespace asc_model::vector
