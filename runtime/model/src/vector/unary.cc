// Element-wise functions of one tensor.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

void map(Instruction& instruction, const Lanes& lanes, Unary op, DType dtype, const Operand& dst,
         const Operand& src) {
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        Alu(instruction, dtype, count)(op, out, x);
    };
    for_each_span(lanes, kernel, dst, src);
}

}  // namespace

void exp(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Exp, dst.dtype, dst, src);
}

void ln(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Ln, dst.dtype, dst, src);
}

void sqrt(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Sqrt, dst.dtype, dst, src);
}

void rsqrt(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Rsqrt, dst.dtype, dst, src);
}

void reciprocal(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src) {
    map(instruction, lanes, Unary::Reciprocal, dst.dtype, dst, src);
}

void abs(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Abs, dst.dtype, dst, src);
}

void neg(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Neg, dst.dtype, dst, src);
}

void relu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    map(instruction, lanes, Unary::Relu, dst.dtype, dst, src);
}

void bitwise_not(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src) {
    map(instruction, lanes, Unary::Not, unsigned_like(dst.dtype), dst, src);
}

}  // namespace asc_model::vector
