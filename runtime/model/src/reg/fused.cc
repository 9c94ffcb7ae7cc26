// Two operations on registers in one call.
#include <cmath>

#include "reg/unit.h"

namespace asc_model::reg {
namespace {

uint64_t rounded_once(Scalar a, Scalar b, Scalar c) {
    if (a.dtype == DType::Float32)
        return Scalar(std::fmaf(a.as<float>(), b.as<float>(), c.as<float>())).bits;
    const double exact = std::fma(real_value(a), real_value(b), real_value(c));
    return a.dtype == DType::Float16 ? half_bits(exact) : bfloat16_bits(exact);
}

void multiply_add(Instruction& instruction, Register& dst, const Register& a, const Register& b,
                  const Register& c, const Mask& mask, DType dtype, bool rounds_once) {
    const vector::Alu alu = alu_for(instruction, dtype);
    const auto compute = [&](Register& out) {
        if (!rounds_once || !is_real(dtype)) {
            alu(Binary::Mul, out.bytes, a.bytes, b.bytes);
            return alu(Binary::Add, out.bytes, out.bytes, c.bytes);
        }
        for (int lane = 0; lane < lanes_of(dtype); ++lane) {
            const auto at = [&](const Register& each) { return scalar_at(each, dtype, lane); };
            set_element(out, width_of(dtype), lane, rounded_once(at(a), at(b), at(c)));
        }
        // This changes no number, and gives a NaN or an overflow the form that the unit's have.
        alu(Binary::Max, out.bytes, out.bytes, out.bytes);
    };
    elementwise(dst, mask, Merge::ZEROING, dtype, compute, a, b, c);
}

}  // namespace

void axpy(Instruction& instruction, Register& dst, Register& src, Scalar scale, Mask& mask, Merge,
          DType dtype) {
    multiply_add(instruction, dst, src, filled(scale, dtype), dst, mask, dtype, false);
}

void add_product(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
                 Merge, DType dtype) {
    multiply_add(instruction, dst, a, b, dst, mask, dtype, true);
}

void scale_and_add(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
                   Merge, DType dtype) {
    multiply_add(instruction, dst, dst, a, b, mask, dtype, true);
}

void distance(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
              Merge mode, DType dtype) {
    apply(instruction, Binary::Sub, dst, a, b, mask, mode, dtype);
    apply(instruction, Unary::Abs, dst, dst, mask, mode, dtype);
}

void exp_of_difference(Instruction& instruction, Register& dst, Register& a, Register& b,
                       Mask& mask, RegLayout layout, Merge mode, DType to, DType from) {
    Register x = a, y = b;
    Mask wide = mask;
    if (from != to) {
        const int slot = slot_of(instruction, layout, to, from);
        convert_lanes(x, to, a, from, mask, slot, mode, simd::Rounding::NearestEven, {});
        convert_lanes(y, to, b, from, mask, slot, mode, simd::Rounding::NearestEven, {});
        const auto lowered = [&](uint64_t word, uint64_t) { return word >> slot * width_of(from); };
        wide = {each_word(mask.bits, {}, lowered), each_word(mask.undefined, {}, lowered)};
    }
    apply(instruction, Binary::Sub, x, x, y, wide, mode, to);
    apply(instruction, Unary::Exp, dst, x, wide, mode, to);
}

void scale_and_narrow(Instruction& instruction, Register& dst, Register& src, Scalar scale,
                      Mask& mask, RegLayout layout, DType to, DType from) {
    Register product;
    apply(instruction, Binary::Mul, product, src, filled(scale, from), mask, Merge::ZEROING, from);
    convert_lanes(dst, to, product, from, mask, slot_of(instruction, layout, to, from),
                  Merge::ZEROING, simd::Rounding::NearestAway,
                  vector::registers_of(instruction).saturation);
}

}  // namespace asc_model::reg
