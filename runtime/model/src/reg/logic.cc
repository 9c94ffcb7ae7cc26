// Bitwise operations, shifts, comparisons and selections, on registers and on masks.
#include <functional>

#include "reg/unit.h"

namespace asc_model::reg {
namespace {

using AscendC::CMPMODE;

Mask masked(ByteSet bits, ByteSet undefined, const Mask& mask) {
    return {bits & mask.bits, (undefined & mask.bits) | mask.undefined};
}

template <typename Op>
void bitwise(Op op, Register& dst, const Register& a, const Register& b, const Mask& mask,
             Merge mode, DType dtype) {
    const auto compute = [&](Register& out) {
        for (int i = 0; i < kRegisterBytes; ++i) out.bytes[i] = op(a.bytes[i], b.bytes[i]);
    };
    elementwise(dst, mask, mode, dtype, compute, a, b);
}

uint64_t shifted_left(Scalar value, int64_t count) {
    const int bits = bits_of(value.dtype);
    if (count > bits) return 0;
    const uint64_t moved = count == bits ? 0 : value.bits << count;
    const uint64_t sign = uint64_t{value.dtype != vector::unsigned_like(value.dtype)} << (bits - 1);
    return (moved & ~sign) | (value.bits & sign);
}

uint64_t shifted_right(Scalar value, int64_t count) {
    if (value.dtype == vector::unsigned_like(value.dtype))
        return count >= 64 ? 0 : value.bits >> count;
    return integer_value(value) >> std::min<int64_t>(count, 63);
}

// `count_of(lane)` is each element's count.
template <typename CountOf>
void shift(const Instruction& instruction, uint64_t (*move)(Scalar, int64_t), Register& dst,
           const Register& src, const Register& counts, CountOf count_of, const Mask& mask,
           DType dtype) {
    const int width = width_of(dtype);
    const auto compute = [&](Register& out) {
        for (int lane = 0; lane < lanes_of(dtype); ++lane) {
            if (!has(mask.bits, lane * width) || is_undefined(counts, width, lane)) continue;
            const int64_t count = count_of(lane);
            if (count >= 0) {
                set_element(out, width, lane, move(scalar_at(src, dtype, lane), count));
            } else if (instruction.should_warn(Kind::Parameter)) {
                instruction.warn(
                    Kind::Parameter,
                    concat("shifts element ", lane, " by ", count, ", which has no defined result"),
                    "Give counts of 0 or more, and shift the other way for the rest.");
            }
        }
    };
    elementwise(dst, mask, Merge::ZEROING, dtype, compute, src, counts);
}

auto each_of(const Register& counts, DType dtype) {
    return [&counts, dtype](int lane) { return integer_value(scalar_at(counts, dtype, lane)); };
}

auto always(Scalar count) {
    return [value = integer_value(count)](int) { return value; };
}

}  // namespace

void both(Instruction&, Register& dst, Register& a, Register& b, Mask& mask, Merge mode,
          DType dtype) {
    bitwise(std::bit_and<>(), dst, a, b, mask, mode, dtype);
}

void both(Instruction&, Mask& dst, Mask& a, Mask& b, Mask& mask) {
    dst = masked(std::bit_and<>()(a.bits, b.bits), a.undefined | b.undefined, mask);
}

void either(Instruction&, Register& dst, Register& a, Register& b, Mask& mask, Merge mode,
            DType dtype) {
    bitwise(std::bit_or<>(), dst, a, b, mask, mode, dtype);
}

void either(Instruction&, Mask& dst, Mask& a, Mask& b, Mask& mask) {
    dst = masked(std::bit_or<>()(a.bits, b.bits), a.undefined | b.undefined, mask);
}

void just_one(Instruction&, Register& dst, Register& a, Register& b, Mask& mask, Merge mode,
              DType dtype) {
    bitwise(std::bit_xor<>(), dst, a, b, mask, mode, dtype);
}

void just_one(Instruction&, Mask& dst, Mask& a, Mask& b, Mask& mask) {
    dst = masked(std::bit_xor<>()(a.bits, b.bits), a.undefined | b.undefined, mask);
}

void invert(Instruction&, Register& dst, Register& src, Mask& mask, Merge mode, DType dtype) {
    bitwise([](uint8_t byte, uint8_t) { return ~byte; }, dst, src, src, mask, mode, dtype);
}

void invert(Instruction&, Mask& dst, Mask& src, Mask& mask) {
    dst = masked(~src.bits, src.undefined, mask);
}

void move(Instruction&, Mask& dst, Mask& src, Mask& mask) {
    dst = masked(src.bits, src.undefined, mask);
}

void shift_left(Instruction& instruction, Register& dst, Register& src, Register& counts,
                Mask& mask, Merge, DType dtype, DType of_counts) {
    shift(instruction, shifted_left, dst, src, counts, each_of(counts, of_counts), mask, dtype);
}

void shift_left(Instruction& instruction, Register& dst, Register& src, Scalar count, Mask& mask,
                Merge, DType dtype) {
    shift(instruction, shifted_left, dst, src, kZeros, always(count), mask, dtype);
}

void shift_right(Instruction& instruction, Register& dst, Register& src, Register& counts,
                 Mask& mask, Merge, DType dtype, DType of_counts) {
    shift(instruction, shifted_right, dst, src, counts, each_of(counts, of_counts), mask, dtype);
}

void shift_right(Instruction& instruction, Register& dst, Register& src, Scalar count, Mask& mask,
                 Merge, DType dtype) {
    shift(instruction, shifted_right, dst, src, kZeros, always(count), mask, dtype);
}

void compare(Instruction&, Mask& dst, Register& a, Register& b, Mask& mask, CMPMODE mode,
             DType dtype) {
    const bool is_swapped = mode == CMPMODE::GT || mode == CMPMODE::GE;
    const simd::Relation relation = mode == CMPMODE::EQ   ? simd::Relation::Equal
                                    : mode == CMPMODE::NE ? simd::Relation::NotEqual
                                    : mode == CMPMODE::LT || mode == CMPMODE::GT
                                        ? simd::Relation::Less
                                        : simd::Relation::LessEqual;
    const int width = width_of(dtype);
    ByteSet by_lane{}, holds{};
    simd::compare(relation, dtype, reinterpret_cast<uint8_t*>(by_lane.words),
                  (is_swapped ? b : a).bytes, (is_swapped ? a : b).bytes, lanes_of(dtype));
    for (int lane = 0; lane < lanes_of(dtype); ++lane)
        include(holds, lane * width, has(by_lane, lane));
    dst = masked(holds, touched(a.undefined | b.undefined, width) & leaders(width), mask);
}

void compare(Instruction& instruction, Mask& dst, Register& a, Scalar b, Mask& mask, CMPMODE mode,
             DType dtype) {
    Register each = filled(b, dtype);
    compare(instruction, dst, a, each, mask, mode, dtype);
}

void select(Instruction&, Register& dst, Register& if_set, Register& if_clear, Mask& mask,
            DType dtype) {
    Register result = if_clear;
    commit(result, if_set, mask, width_of(dtype), Merge::MERGING);
    dst = result;
}

void select(Instruction&, Mask& dst, Mask& if_set, Mask& if_clear, Mask& mask) {
    dst = {(if_set.bits & mask.bits) | (if_clear.bits & ~mask.bits),
           (if_set.undefined & mask.bits) | (if_clear.undefined & ~mask.bits) | mask.undefined};
}

}  // namespace asc_model::reg
