// Conversions between element types, and the saturation flags.
#include "asc_model/api_types.h"
#include "simd/rearrangement.h"
#include "vector/dequantize.h"
#include "vector/round_mode.h"
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

// Goes by way of int8. The first of two elements has the low half of their byte.
void cast_nibbles(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                  const Operand& src, simd::Rounding rounding) {
    const auto whole_bytes = [](uint64_t bits) {
        return ((bits ^ bits >> 1) & UINT64_MAX / 3) == 0;
    };
    for (const LaneMask mask : {lanes.mask, lanes.last}) {
        if (lanes.repeats == 0 || (whole_bytes(mask.low) && whole_bytes(mask.high))) continue;
        instruction.fail(
            Kind::Parameter, "covers half a byte of int4 elements",
            "Give an even count, or a mask that takes the two elements of each byte together.");
    }
    const auto unpack = [&](int64_t count, void* out, const std::byte* packed) {
        int8_t values[kShortSpan];
        simd::unpack_nibbles(values, packed, count);
        Alu(instruction, DType::Int8, count).convert_to(dst.dtype, out, values);
    };
    const auto pack = [&](int64_t count, std::byte* packed, const void* x) {
        const Alu alu(instruction, src.dtype, count);
        int8_t values[kShortSpan];
        alu.convert_to(DType::Int8, values, x, rounding);
        simd::pack_nibbles(packed, values, count, alu.saturation.casts);
    };
    if (src.dtype == DType::Int4) return for_each_short_span(lanes, unpack, dst, src);
    for_each_short_span(lanes, pack, dst, src);
}

bool& flag_of(Instruction& instruction, AscendC::SaturationMode mode) {
    if (mode == AscendC::SaturationMode::FLOAT8) {
        instruction.fail(Kind::Parameter, "is given FLOAT8, for which the chip has no flag",
                         "Give FLOAT, INT or CAST.");
    }
    simd::Saturation& flags = registers_of(instruction).saturation;
    if (mode == AscendC::SaturationMode::FLOAT) return flags.floats;
    return mode == AscendC::SaturationMode::INT ? flags.integers : flags.casts;
}

}  // namespace

void cast(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
          AscendC::RoundMode mode) {
    if (src.dtype == DType::Int32 && dst.dtype == DType::Float16) {
        return dequantize_to_half(instruction, lanes, dst, src);
    }
    const simd::Rounding rounding = rounding_of(mode);
    if (src.dtype == DType::Int4 || dst.dtype == DType::Int4) {
        return cast_nibbles(instruction, lanes, dst, src, rounding);
    }
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        Alu(instruction, src.dtype, count).convert_to(dst.dtype, out, x, rounding);
    };
    for_each_span(lanes, kernel, dst, src);
}

void set_saturation_flag(Instruction& instruction, bool enable, AscendC::SaturationMode mode) {
    flag_of(instruction, mode) = enable;
}

bool get_saturation_flag(Instruction& instruction, AscendC::SaturationMode mode) {
    return flag_of(instruction, mode);
}

}  // namespace asc_model::vector
