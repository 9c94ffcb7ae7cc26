// Roundings, bounds and arithmetic on each element.
#include <cmath>

#include "adv/elementwise.h"

namespace asc_model::adv {
namespace {

using simd::Rounding;

void to_whole(Instruction& instruction, const Operand& dst, const Operand& src, Rounding rounding) {
    Alu(instruction, src.dtype, instruction.lanes.count)
        .convert_to(dst.dtype, dst.data, src.data, rounding);
}

void bound(Instruction& instruction, const Operand& dst, Input src, Input low, Input high) {
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        const Alu alu(instruction, dst.dtype, count);
        Buffer raised;
        alu(Binary::Max, raised, src.from(first), low.from(first));
        alu(Binary::Min, dst.data + first * size_of(dst.dtype), raised, high.from(first));
    });
}

// It wraps. A negative exponent gives the quotient, truncated.
int64_t integer_power(int64_t base, int64_t exponent) {
    if (exponent < 0 && std::abs(base) != 1) return 0;
    uint64_t result = 1, square = base;
    for (uint64_t rest = std::abs(exponent); rest != 0; rest >>= 1, square *= square) {
        if (rest & 1) result *= square;
    }
    return static_cast<int64_t>(result);
}

// Each `Wide` holds any value of the operands' type.
template <typename Wide, typename Power>
void raise_as(Instruction& instruction, const Operand& dst, Input base, Input exponent,
              Power power) {
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        const auto widen = [&](Wide* to, simd::Source from) {
            copy_as(dtype_of<Wide>, to, dst.dtype, from.data, from.repeats ? 1 : count);
            if (from.repeats) std::fill_n(to + 1, count - 1, *to);
        };
        Wide x[vector::kShortSpan], y[vector::kShortSpan];
        widen(x, base.from(first));
        widen(y, exponent.from(first));
        std::transform(x, x + count, y, x, power);
        Alu alu(instruction, dtype_of<Wide>, count);
        alu.saturation.casts = false;
        copy_as(dst.dtype, dst.data + first * size_of(dst.dtype), alu.dtype, x, count,
                alu.saturation);
    });
}

void raise(Instruction& instruction, const Operand& dst, Input base, Input exponent) {
    if (dst.dtype < DType::Float16)
        return raise_as<int64_t>(instruction, dst, base, exponent, integer_power);
    raise_as<float>(instruction, dst, base, exponent,
                    [](float x, float y) { return std::pow(x, y); });
}

}  // namespace

void ceil(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    to_whole(instruction, dst, src, Rounding::Ceil);
}

void floor(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    to_whole(instruction, dst, src, Rounding::Floor);
}

void round(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    to_whole(instruction, dst, src, Rounding::NearestEven);
}

void trunc(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    to_whole(instruction, dst, src, Rounding::Truncate);
}

void frac(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    const auto formula = [](const Alu& alu, float* result, const float* x) {
        alu.convert_to(DType::Float32, result, x, Rounding::Truncate);
        alu(Binary::Sub, result, x, result);
    };
    in_floats(instruction, lanes, formula, dst, src);
}

void sign(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    if (dst.dtype != DType::Int64) return apply(instruction, Function::Sign, dst, src.data);
    bound(instruction, dst, src, Scalar(int64_t{-1}), Scalar(int64_t{1}));
}

void clamp_max(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
               Scalar high) {
    apply(instruction, Binary::Min, dst, src.data, each(high));
}

void clamp_min(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
               Scalar low) {
    apply(instruction, Binary::Max, dst, src.data, each(low));
}

void clamp(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
           const Operand& low, const Operand& high) {
    bound(instruction, dst, src, low, high);
}

void clamp(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
           const Operand& low, Scalar high) {
    bound(instruction, dst, src, low, high);
}

void clamp(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
           Scalar low, const Operand& high) {
    bound(instruction, dst, src, low, high);
}

void clamp(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
           Scalar low, Scalar high) {
    bound(instruction, dst, src, low, high);
}

void axpy(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    const float factor = as_float(scalar);
    const auto formula = [&](const Alu& alu, float* result, const float* x, const float* y) {
        alu(Binary::Mul, result, x, each(factor));
        alu(Binary::Add, result, result, y);
    };
    in_floats(instruction, lanes, formula, dst, src, dst);
}

void fma(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1, const Operand& src2) {
    by_element(
        instruction, lanes, [](float x, float y, float z) { return std::fma(x, y, z); }, dst, src0,
        src1, src2);
}

void fmod(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
          const Operand& src1) {
    by_element(
        instruction, lanes, [](float x, float y) { return std::fmod(x, y); }, dst, src0, src1);
}

void hypot(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
           const Operand& src1) {
    by_element(
        instruction, lanes, [](float x, float y) { return std::hypot(x, y); }, dst, src0, src1);
}

void power(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& base,
           const Operand& exponent) {
    raise(instruction, dst, base, exponent);
}

void power(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& base,
           Scalar exponent) {
    raise(instruction, dst, base, exponent);
}

void power(Instruction& instruction, const Lanes&, const Operand& dst, Scalar base,
           const Operand& exponent) {
    raise(instruction, dst, base, exponent);
}

}  // namespace asc_model::adv
