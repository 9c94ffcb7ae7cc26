// Instructions of several element-wise steps. The chip rounds after each step, and so do these.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

void scale_and_add(const Alu& alu, void* dst, const void* factor, const void* addend) {
    Buffer product;
    alu(Binary::Mul, product, dst, factor);
    alu(Binary::Add, dst, product, addend);
}

void zip_then(Instruction& instruction, const Lanes& lanes, Binary first, Unary second,
              const Operand& dst, const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        const Alu alu(instruction, dst.dtype, count);
        alu(first, out, a, b);
        alu(second, out, out);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void zip_relu_cast(Instruction& instruction, const Lanes& lanes, Binary op, const Operand& dst,
                   const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        Alu alu(instruction, src0.dtype, count);
        alu.saturation.integers = true;
        Buffer result;
        uint8_t positive[kShortSpan / 8];
        alu(op, result, a, b);
        // Unlike Relu, this clears a NaN.
        simd::compare(simd::Relation::Less, alu.dtype, positive, zeros(), result, count);
        simd::select(size_of(alu.dtype), result, positive, result, zeros(), count);
        alu.convert_to(dst.dtype, out, result);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

}  // namespace

void axpy(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    uint64_t wide_scalar;
    const Source factor = Source::repeating(
        Alu(instruction, dst.dtype, 1).converted(src.dtype, &scalar.bits, &wide_scalar));
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        const Alu alu(instruction, dst.dtype, count);
        Buffer product;
        alu(Binary::Mul, product, alu.converted(src.dtype, x, product), factor);
        alu(Binary::Add, out, product, out);
    };
    for_each_short_span(lanes, kernel, dst, src);
}

void mul_add_dst(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        const Alu alu(instruction, dst.dtype, count);
        Buffer product, wide_b;
        alu(Binary::Mul, product, alu.converted(src0.dtype, a, product),
            alu.converted(src1.dtype, b, wide_b));
        alu(Binary::Add, out, product, out);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void fused_mul_add(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        scale_and_add(Alu(instruction, dst.dtype, count), out, a, b);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void mul_add_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                  const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        const Alu alu(instruction, dst.dtype, count);
        scale_and_add(alu, out, a, b);
        alu(Unary::Relu, out, out);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void add_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
              const Operand& src1) {
    zip_then(instruction, lanes, Binary::Add, Unary::Relu, dst, src0, src1);
}

void sub_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
              const Operand& src1) {
    zip_then(instruction, lanes, Binary::Sub, Unary::Relu, dst, src0, src1);
}

void abs_sub(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
             const Operand& src1) {
    zip_then(instruction, lanes, Binary::Sub, Unary::Abs, dst, src0, src1);
}

void add_relu_cast(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src0, const Operand& src1) {
    zip_relu_cast(instruction, lanes, Binary::Add, dst, src0, src1);
}

void sub_relu_cast(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src0, const Operand& src1) {
    zip_relu_cast(instruction, lanes, Binary::Sub, dst, src0, src1);
}

void mul_cast(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
              const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        const Alu alu(instruction, src0.dtype, count);
        Buffer product;
        alu(Binary::Mul, product, a, b);
        alu.convert_to(dst.dtype, out, product);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void muls_cast(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
               Scalar scalar) {
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        Alu alu(instruction, src.dtype, count);
        alu.saturation.floats = true;
        Buffer product;
        alu(Binary::Mul, product, x, each(scalar));
        alu.convert_to(dst.dtype, out, product, simd::Rounding::NearestAway);
    };
    for_each_short_span(lanes, kernel, dst, src);
}

void exp_sub(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
             const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        const Alu alu(instruction, dst.dtype, count);
        Buffer wide_a, wide_b;
        alu(Binary::Sub, out, alu.converted(src0.dtype, a, wide_a),
            alu.converted(src1.dtype, b, wide_b));
        alu(Unary::Exp, out, out);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

}  // namespace asc_model::vector
