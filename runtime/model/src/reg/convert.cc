// Conversions between registers, whose narrower elements lie spread among the wider ones' places.
#include "asc_model/api_names.h"
#include "reg/unit.h"
#include "vector/round_mode.h"

namespace asc_model::reg {
namespace {

using AscendC::RoundMode;

// While this bit of the control register is set, the saturation flags decide, and not the call.
constexpr int kFlagsDecide = 60;

simd::Saturation saturation_for(Instruction& instruction, SatMode mode, DType to, DType from) {
    simd::Saturation saturation = vector::registers_of(instruction).saturation;
    if (!(instruction.core.registers.scalar.control >> kFlagsDecide & 1))
        saturation.floats = saturation.casts = mode == SatMode::SAT;
    if (!is_real(from) && !is_real(to) && size_of(to) > size_of(from)) saturation.casts = true;
    return saturation;
}

bool may_round(DType to, DType from) {
    if (!is_real(to)) return is_real(from);
    return size_of(to) <= size_of(from);
}

void require_rounding(const Instruction& instruction, RoundMode mode, DType to, DType from) {
    const bool takes_odd = to == DType::Float16 && from == DType::Float32;
    const bool is_usual = mode != RoundMode::UNKNOWN && mode != RoundMode::CAST_HYBRID &&
                          (mode != RoundMode::CAST_ODD || takes_odd);
    if (is_usual || !may_round(to, from)) return;
    instruction.fail(Kind::Parameter,
                     concat("cannot convert ", from, " to ", to, " with the rounding ", mode),
                     "Give the trait a rounding, such as `CAST_RINT`.");
}

}  // namespace

int slot_of(const Instruction& instruction, RegLayout layout, DType to, DType from) {
    const int slots =
        std::max(width_of(to), width_of(from)) / std::min(width_of(to), width_of(from));
    const int slot = static_cast<int>(layout);
    if (slots == 1) return 0;
    if (slot >= 0 && slot < slots) return slot;
    instruction.fail(
        Kind::Parameter, concat("cannot convert ", from, " to ", to, " with the layout ", layout),
        concat("Give a layout from `ZERO` to `", static_cast<RegLayout>(slots - 1), "`."));
}

void convert_lanes(Register& dst, DType to, const Register& src, DType from, const Mask& mask,
                   int slot, Merge mode, simd::Rounding rounding, simd::Saturation saturation) {
    const int in = width_of(from), out = width_of(to), wide = std::max(in, out);
    const int count = kRegisterBytes / wide;
    const auto place = [&](int lane, int width) {
        return width == wide ? lane : lane * (wide / width) + slot;
    };

    Register packed = kZeros, converted = kZeros, result = kZeros;
    for (int lane = 0; lane < count; ++lane) copy_element(packed, lane, src, place(lane, in), in);
    simd::convert(to, converted.bytes, from, packed.bytes, count, rounding, saturation);
    Mask taken{{}, {}};
    for (int lane = 0; lane < count; ++lane) {
        const int target = place(lane, out), source = place(lane, in) * in;
        copy_element(result, target, converted, lane, out);
        if (is_undefined(packed, in, lane)) spoil(result, out, target);
        include(taken.bits, target * out, has(mask.bits, source));
        include(taken.undefined, target * out, has(mask.undefined, source));
    }
    commit(dst, result, taken, out, mode);
}

void convert(Instruction& instruction, Register& dst, Register& src, Mask& mask,
             const CastTrait& trait, DType to, DType from) {
    require_rounding(instruction, trait.roundMode, to, from);
    convert_lanes(dst, to, src, from, mask, slot_of(instruction, trait.layoutMode, to, from),
                  trait.mrgMode, vector::rounding_of(trait.roundMode),
                  saturation_for(instruction, trait.satMode, to, from));
}

void round_to_whole(Instruction& instruction, Register& dst, Register& src, Mask& mask,
                    RoundMode rounding, Merge mode, DType dtype) {
    const auto compute = [&](Register& out) {
        alu_for(instruction, dtype)
            .convert_to(dtype, out.bytes, src.bytes, vector::rounding_of(rounding));
    };
    elementwise(dst, mask, mode, dtype, compute, src);
}

}  // namespace asc_model::reg
