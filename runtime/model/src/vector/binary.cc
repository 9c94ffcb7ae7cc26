// Element-wise arithmetic on two tensors.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

void zip_tensors(Instruction& instruction, const Lanes& lanes, Binary op, const Operand& dst,
                 const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        Alu(instruction, dst.dtype, count)(op, out, a, b);
    };
    for_each_span(lanes, kernel, dst, src0, src1);
}

}  // namespace

void add(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Add, dst, src0, src1);
}

void sub(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Sub, dst, src0, src1);
}

void mul(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Mul, dst, src0, src1);
}

void div(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Div, dst, src0, src1);
}

void max(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Max, dst, src0, src1);
}

void min(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
         const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Min, dst, src0, src1);
}

void bitwise_and(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src0, const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::And, dst, src0, src1);
}

void bitwise_or(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src0, const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::Or, dst, src0, src1);
}

void prelu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
           const Operand& src1) {
    zip_tensors(instruction, lanes, Binary::LeakyRelu, dst, src0, src1);
}

void mull(Instruction&, const Lanes& lanes, const Operand& dst0, const Operand& dst1,
          const Operand& src0, const Operand& src1) {
    const auto widened = [](const Operand& src, int64_t i) -> uint64_t {
        const uint32_t bits = reinterpret_cast<const uint32_t*>(src.data)[i];
        return src.dtype == DType::Int32 ? int64_t{static_cast<int32_t>(bits)} : bits;
    };
    for (int64_t i = 0; i < lanes.count; ++i) {
        const uint64_t product = widened(src0, i) * widened(src1, i);
        reinterpret_cast<uint32_t*>(dst0.data)[i] = product;
        reinterpret_cast<uint32_t*>(dst1.data)[i] = product >> 32;
    }
}

}  // namespace asc_model::vector
