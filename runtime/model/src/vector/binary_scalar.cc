// Element-wise arithmetic between a tensor and one value.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

enum class Side { Left, Right };

void zip_scalar(Instruction& instruction, const Lanes& lanes, Binary op, const Operand& dst,
                const Operand& src, Scalar scalar, Side side = Side::Right) {
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        const Alu alu(instruction, dst.dtype, count);
        side == Side::Right ? alu(op, out, x, each(scalar)) : alu(op, out, each(scalar), x);
    };
    for_each_span(lanes, kernel, dst, src);
}

}  // namespace

void adds(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Add, dst, src, scalar);
}

void subs(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Sub, dst, src, scalar);
}

void muls(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Mul, dst, src, scalar);
}

void divs(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Div, dst, src, scalar);
}

void maxs(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Max, dst, src, scalar);
}

void mins(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Min, dst, src, scalar);
}

void leaky_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::LeakyRelu, dst, src, scalar);
}

void ands(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::And, dst, src, scalar);
}

void ors(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
         Scalar scalar) {
    zip_scalar(instruction, lanes, Binary::Or, dst, src, scalar);
}

void subs(Instruction& instruction, const Lanes& lanes, const Operand& dst, Scalar scalar,
          const Operand& src) {
    zip_scalar(instruction, lanes, Binary::Sub, dst, src, scalar, Side::Left);
}

void divs(Instruction& instruction, const Lanes& lanes, const Operand& dst, Scalar scalar,
          const Operand& src) {
    zip_scalar(instruction, lanes, Binary::Div, dst, src, scalar, Side::Left);
}

}  // namespace asc_model::vector
