// Quotients, roots, powers and logarithms, which may take subnormal numbers for zero.
#include "reg/unit.h"

namespace asc_model::reg {
namespace {

enum class Subnormals { Flush, Keep };

template <typename Algo>
bool keeps_subnormals(Algo algo) {
    return algo == Algo::PRECISION_1ULP_FTZ_FALSE;
}

bool keeps_subnormals(AscendC::DivAlgo algo) {
    using Algo = AscendC::DivAlgo;
    return algo == Algo::PRECISION_1ULP_FTZ_FALSE || algo == Algo::PRECISION_0ULP_FTZ_FALSE;
}

bool keeps_subnormals(AscendC::SqrtAlgo algo) {
    return algo != AscendC::SqrtAlgo::INTRINSIC &&
           algo != AscendC::SqrtAlgo::PRECISION_1ULP_FTZ_TRUE;
}

template <typename Mode>
Subnormals subnormals_of(const Instruction& instruction, const Mode& mode) {
    if (mode.mrgMode != Merge::ZEROING) {
        instruction.fail(Kind::Parameter, concat("is given the merge mode ", mode.mrgMode),
                         "Only `ZEROING` exists for this call.");
    }
    return keeps_subnormals(mode.algo) ? Subnormals::Keep : Subnormals::Flush;
}

template <typename Bits>
void flush_lanes(Register& values, Bits exponent) {
    constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
    Bits lanes[kRegisterBytes / sizeof(Bits)];
    std::memcpy(lanes, values.bytes, sizeof lanes);
    for (Bits& lane : lanes) lane = lane & exponent ? lane : lane & kSign;
    std::memcpy(values.bytes, lanes, sizeof lanes);
}

void settle(Register& values, DType dtype, Subnormals subnormals) {
    if (subnormals == Subnormals::Keep) return;
    if (dtype == DType::Float32) flush_lanes<uint32_t>(values, 0x7f800000);
    if (dtype == DType::Float16) flush_lanes<uint16_t>(values, 0x7c00);
}

template <typename Op>
void map(Instruction& instruction, Op op, Register& dst, Register src, const Mask& mask,
         DType dtype, Subnormals subnormals) {
    settle(src, dtype, subnormals);
    const auto compute = [&](Register& out) {
        alu_for(instruction, dtype)(op, out.bytes, src.bytes);
        settle(out, dtype, subnormals);
    };
    elementwise(dst, mask, Merge::ZEROING, dtype, compute, src);
}

void quotient(Instruction& instruction, Register& dst, Register a, Register b, const Mask& mask,
              DType dtype, Subnormals subnormals) {
    settle(a, dtype, subnormals);
    settle(b, dtype, subnormals);
    apply(instruction, Binary::Div, dst, a, b, mask, Merge::ZEROING, dtype);
    settle(dst, dtype, subnormals);
}

}  // namespace

void exp(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge, DType dtype) {
    map(instruction, Unary::Exp, dst, src, mask, dtype, Subnormals::Flush);
}

void exp(Instruction& instruction, Register& dst, Register& src, Mask& mask,
         const ExpSpecificMode* mode, DType dtype) {
    map(instruction, Unary::Exp, dst, src, mask, dtype, subnormals_of(instruction, *mode));
}

void ln(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge, DType dtype) {
    map(instruction, Unary::Ln, dst, src, mask, dtype, Subnormals::Flush);
}

void ln(Instruction& instruction, Register& dst, Register& src, Mask& mask,
        const LnSpecificMode* mode, DType dtype) {
    map(instruction, Unary::Ln, dst, src, mask, dtype, subnormals_of(instruction, *mode));
}

void ln(Instruction& instruction, Register& dst, Register& src, Mask& mask,
        const LogSpecificMode* mode, DType dtype) {
    map(instruction, Unary::Ln, dst, src, mask, dtype, subnormals_of(instruction, *mode));
}

void log2(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge, DType dtype) {
    map(instruction, simd::Function::Log2, dst, src, mask, dtype, Subnormals::Flush);
}

void log2(Instruction& instruction, Register& dst, Register& src, Mask& mask,
          const Log2SpecificMode* mode, DType dtype) {
    map(instruction, simd::Function::Log2, dst, src, mask, dtype,
        subnormals_of(instruction, *mode));
}

void log10(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge, DType dtype) {
    map(instruction, simd::Function::Log10, dst, src, mask, dtype, Subnormals::Flush);
}

void log10(Instruction& instruction, Register& dst, Register& src, Mask& mask,
           const Log10SpecificMode* mode, DType dtype) {
    map(instruction, simd::Function::Log10, dst, src, mask, dtype,
        subnormals_of(instruction, *mode));
}

void sqrt(Instruction& instruction, Register& dst, Register& src, Mask& mask, Merge, DType dtype) {
    map(instruction, Unary::Sqrt, dst, src, mask, dtype, Subnormals::Flush);
}

void sqrt(Instruction& instruction, Register& dst, Register& src, Mask& mask,
          const SqrtSpecificMode* mode, DType dtype) {
    map(instruction, Unary::Sqrt, dst, src, mask, dtype, subnormals_of(instruction, *mode));
}

void divide(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask, Merge,
            DType dtype) {
    quotient(instruction, dst, a, b, mask, dtype, Subnormals::Flush);
}

void divide(Instruction& instruction, Register& dst, Register& a, Register& b, Mask& mask,
            const DivSpecificMode* mode, DType dtype) {
    quotient(instruction, dst, a, b, mask, dtype, subnormals_of(instruction, *mode));
}

}  // namespace asc_model::reg
