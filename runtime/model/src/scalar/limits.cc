// NumericLimits.
#include "instruction/instruction.h"
#include "instruction/runs.h"
#include "instruction/scalar.h"
#include "machine/core.h"
#include "simd/simd.h"

namespace asc_model::limits {
namespace {

// The bit patterns that a type's limits are made of.
struct Format {
    explicit Format(DType dtype)
        : dtype(dtype),
          real(is_real(dtype)),
          top(uint64_t{1} << (bits_of(dtype) - 1)),
          sign(dtype == DType::UInt8 || dtype == DType::UInt16 || dtype == DType::UInt32 ? 0 : top),
          least_normal(uint64_t{1} << (dtype == DType::Float16    ? 10
                                       : dtype == DType::BFloat16 ? 7
                                                                  : 23)),
          infinity(top - least_normal) {}

    Scalar value(uint64_t bits) const {
        Scalar result;
        result.dtype = dtype;
        result.bits = bits;
        return result;
    }

    DType dtype;
    bool real;
    uint64_t top;
    uint64_t sign;
    uint64_t least_normal;
    uint64_t infinity;
};

template <Scalar (*kLimit)(Instruction&, DType)>
void fill(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    const Scalar value = kLimit(instruction, dst.dtype);
    const auto kernel = [&](int64_t count, std::byte* to) {
        simd::fill(size_of(dst.dtype), to, &value.bits, count);
    };
    for_each_run(lanes, kernel, dst);
}

}  // namespace

Scalar max(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.real ? f.infinity - 1 : 2 * f.top - 1 - f.sign);
}

Scalar lowest(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.real ? f.sign | (f.infinity - 1) : f.sign);
}

Scalar min(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.real ? f.least_normal : f.sign);
}

Scalar infinity(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.infinity);
}

Scalar negative_infinity(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.sign | f.infinity);
}

Scalar quiet_nan(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.infinity | f.least_normal / 2);
}

Scalar signaling_nan(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(f.infinity | f.least_normal / 4);
}

Scalar denorm_min(Instruction&, DType dtype) {
    const Format f(dtype);
    return f.value(1);
}

void max(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<max>(instruction, lanes, dst);
}

void lowest(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<lowest>(instruction, lanes, dst);
}

void min(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<min>(instruction, lanes, dst);
}

void infinity(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<infinity>(instruction, lanes, dst);
}

void negative_infinity(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<negative_infinity>(instruction, lanes, dst);
}

void quiet_nan(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<quiet_nan>(instruction, lanes, dst);
}

void signaling_nan(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<signaling_nan>(instruction, lanes, dst);
}

void denorm_min(Instruction& instruction, const Lanes& lanes, const Operand& dst) {
    fill<denorm_min>(instruction, lanes, dst);
}

}  // namespace asc_model::limits
