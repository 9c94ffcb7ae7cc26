// The scalar unit's bit counts and conversions.
#include "instruction/instruction.h"
#include "machine/core.h"
#include "vector/round_mode.h"

namespace asc_model::scalar {
namespace {

// Has a one wherever `value` has the bit.
uint64_t matches(const Instruction& instruction, uint64_t value, int64_t bit) {
    instruction.require_range({"countValue", "count_value"}, bit, 0, 1);
    return bit ? value : ~value;
}

}  // namespace

int64_t count_bits(Instruction& instruction, uint64_t value, int64_t bit) {
    return __builtin_popcountll(matches(instruction, value, bit));
}

int64_t find_bit(Instruction& instruction, uint64_t value, int64_t bit) {
    return __builtin_ffsll(static_cast<int64_t>(matches(instruction, value, bit))) - 1;
}

int64_t count_leading_zeros(Instruction&, uint64_t value) {
    return value == 0 ? 64 : __builtin_clzll(value);
}

int64_t count_sign_bits(Instruction&, int64_t value) {
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

int64_t divide_up(Instruction&, int64_t dividend, int64_t divisor) {
    return divisor == 0 ? 0 : ceil_div(dividend, divisor);
}

// Granlund and Montgomery's division by an invariant integer.
void division_constants(Instruction& instruction, Output magic, Output shift, Scalar divisor) {
    const int bits = bits_of(divisor.dtype);
    instruction.require_range({"divisor", "divisor"}, divisor.as<int64_t>(), 1,
                              INT64_MAX >> (64 - bits));
    const int64_t log = 64 - count_leading_zeros(instruction, divisor.bits - 1);
    const __uint128_t excess = (uint64_t{1} << log) - divisor.bits;
    magic.set_bits(static_cast<uint64_t>((excess << bits) / divisor.bits + 1));
    shift.set_bits(log);
}

Scalar cast(Instruction&, Scalar value, AscendC::RoundMode mode, DType to) {
    Scalar result;
    result.dtype = to;
    simd::convert(to, &result.bits, value.dtype, &value.bits, 1, vector::rounding_of(mode));
    return result;
}

float to_float(Instruction&, bfloat16_t value) { return value; }
bfloat16_t to_bfloat16(Instruction&, float value) { return value; }

}  // namespace asc_model::scalar
