// Sums, products and extremes of registers, and the words of long integers.
#include "reg/unit.h"

namespace asc_model::reg {
namespace {

constexpr int kWord = 4;
constexpr Mask kNoCarry{{}, {}};
constexpr Mask kEveryCarry{kEveryByte, {}};

// a + (b ^ flip) + carry_in, which with every bit flipped is a difference.
void add_words(Mask& carry, Register& dst, const Register& a, const Register& b, uint32_t flip,
               const Mask& carry_in, const Mask& mask) {
    Register sum;
    ByteSet carried{};
    for (int lane = 0; lane < kRegisterBytes / kWord; ++lane) {
        const uint64_t whole = element(a, kWord, lane) + (element(b, kWord, lane) ^ flip) +
                               has(carry_in.bits, lane * kWord);
        set_element(sum, kWord, lane, whole);
        include(carried, lane * kWord, whole >> 32);
    }
    sum.undefined = touched(a.undefined | b.undefined, kWord) | chosen(carry_in.undefined, kWord);
    commit(dst, sum, mask, kWord);
    carry = {carried & mask.bits, dst.undefined & leaders(kWord)};
}

}  // namespace

void add(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask, Merge mode,
         DType dtype) {
    apply(instruction, Binary::Add, dst, a, b, mask, mode, dtype);
}

void add(Instruction& instruction, Register& dst, Register& a, Scalar b, Mask& mask, Merge mode,
         DType dtype) {
    apply(instruction, Binary::Add, dst, a, filled(b, dtype), mask, mode, dtype);
}

void subtract(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
              Merge mode, DType dtype) {
    apply(instruction, Binary::Sub, dst, a, b, mask, mode, dtype);
}

void multiply(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
              Merge mode, DType dtype) {
    apply(instruction, Binary::Mul, dst, a, b, mask, mode, dtype);
}

void multiply(Instruction& instruction, Register& dst, Register& a, Scalar b, Mask& mask,
              Merge mode, DType dtype) {
    apply(instruction, Binary::Mul, dst, a, filled(b, dtype), mask, mode, dtype);
}

void maximum(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
             Merge mode, DType dtype) {
    apply(instruction, Binary::Max, dst, a, b, mask, mode, dtype);
}

void maximum(Instruction& instruction, Register& dst, Register& a, Scalar b, Mask& mask, Merge mode,
             DType dtype) {
    apply(instruction, Binary::Max, dst, a, filled(b, dtype), mask, mode, dtype);
}

void minimum(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
             Merge mode, DType dtype) {
    apply(instruction, Binary::Min, dst, a, b, mask, mode, dtype);
}

void minimum(Instruction& instruction, Register& dst, Register& a, Scalar b, Mask& mask, Merge mode,
             DType dtype) {
    apply(instruction, Binary::Min, dst, a, filled(b, dtype), mask, mode, dtype);
}

void leaky_relu(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
                Merge mode, DType dtype) {
    apply(instruction, Binary::LeakyRelu, dst, a, b, mask, mode, dtype);
}

void leaky_relu(Instruction& instruction, Register& dst, Register& a, Scalar b, Mask& mask,
                Merge mode, DType dtype) {
    apply(instruction, Binary::LeakyRelu, dst, a, filled(b, dtype), mask, mode, dtype);
}

void magnitude(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge mode,
               DType dtype) {
    apply(instruction, Unary::Abs, dst, src, mask, mode, dtype);
}

void negate(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge mode,
            DType dtype) {
    apply(instruction, Unary::Neg, dst, src, mask, mode, dtype);
}

void relu(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge mode,
          DType dtype) {
    apply(instruction, Unary::Relu, dst, src, mask, mode, dtype);
}

void add(Instruction&, Mask& carry, Register& dst, Register& a, Register& b, Mask& mask, DType) {
    add_words(carry, dst, a, b, 0, kNoCarry, mask);
}

void add(Instruction&, Mask& carry, Register& dst, Register& a, Register& b, Mask& carry_in,
         Mask& mask, DType) {
    add_words(carry, dst, a, b, 0, carry_in, mask);
}

void subtract(Instruction&, Mask& carry, Register& dst, Register& a, Register& b, Mask& mask,
              DType) {
    add_words(carry, dst, a, b, ~0u, kEveryCarry, mask);
}

void subtract(Instruction&, Mask& carry, Register& dst, Register& a, Register& b, Mask& carry_in,
              Mask& mask, DType) {
    add_words(carry, dst, a, b, ~0u, carry_in, mask);
}

void multiply_long(Instruction&, Register& low, Register& high, Register& a, Register& b,
                   Mask& mask, DType dtype) {
    Register lows, highs;
    for (int lane = 0; lane < lanes_of(dtype); ++lane) {
        const uint64_t product = static_cast<uint64_t>(integer_value(scalar_at(a, dtype, lane))) *
                                 static_cast<uint64_t>(integer_value(scalar_at(b, dtype, lane)));
        set_element(lows, kWord, lane, product);
        set_element(highs, kWord, lane, product >> 32);
    }
    lows.undefined = highs.undefined = touched(a.undefined | b.undefined, kWord);
    commit(low, lows, mask, kWord);
    commit(high, highs, mask, kWord);
}

}  // namespace asc_model::reg
