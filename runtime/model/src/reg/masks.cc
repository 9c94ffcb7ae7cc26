// Makes masks, and rearranges their bits.
#include "reg/masks.h"

namespace asc_model::reg {
namespace {

// A pair of registers has a bit in the mask for each byte of one.
int width_in(const RegTrait& trait, DType dtype) {
    return std::max<int>(width_of(dtype) / std::max<int64_t>(trait.REG_NUM, 1), 1);
}

Mask first_elements(int64_t count, int width) {
    return {first_bytes(count * width) & leaders(width), {}};
}

Mask multiples_of(int step, int width) {
    Mask mask{{}, {}};
    for (int byte = 0; byte < kRegisterBytes; byte += step * width) include(mask.bits, byte);
    return mask;
}

// `move(whole, half, bit)` pairs a bit of the two masks that take turns with its place among both.
template <typename Move>
void for_each_turn(DType dtype, Move move) {
    const int width = width_of(dtype);
    for (int whole = 0; whole < 2 * kRegisterBytes; ++whole) {
        const int group = whole / width;
        move(whole, group % 2, group / 2 * width + whole % width);
    }
}

int start_of(HighLowPart part) { return part == HighLowPart::LOWEST ? 0 : kRegisterBytes / 2; }

}  // namespace

Mask patterned(Instruction&, MaskPattern pattern, const RegTrait& trait, DType dtype) {
    const int width = width_in(trait, dtype), lanes = kRegisterBytes / width;
    const int number = static_cast<int>(pattern);
    switch (pattern) {
        case MaskPattern::ALL:
            return first_elements(lanes, width);
        case MaskPattern::M3:
            return multiples_of(3, width);
        case MaskPattern::M4:
            return multiples_of(4, width);
        case MaskPattern::H:
            return first_elements(lanes / 2, width);
        case MaskPattern::Q:
            return first_elements(lanes / 4, width);
        case MaskPattern::ALLF:
            return first_elements(0, width);
        default:  // VL1 to VL4 count, and from there each doubles.
            return first_elements(number <= 4 ? number : 1 << (number - 2), width);
    }
}

Mask counted(Instruction&, uint32_t& count, const RegTrait& trait, DType dtype) {
    const int width = width_in(trait, dtype);
    const uint32_t taken = std::min<uint32_t>(count, kRegisterBytes / width);
    count -= taken;
    return first_elements(taken, width);
}

Mask vector_mask(Instruction& instruction, DType dtype) {
    ByteSet bits{};
    for (int lane = 0; lane < lanes_of(dtype); ++lane)
        include(bits, lane * width_of(dtype), instruction.core.registers.mask.test(lane));
    return {chosen(bits, width_of(dtype)), {}};
}

void mask_from_bits(Instruction& instruction, Mask& dst, Register& src, int64_t which,
                    DType dtype) {
    const int width = width_of(dtype), lanes = lanes_of(dtype);
    instruction.require_range({"offset", "offset"}, which, 0, 8 * width - 1);
    ByteSet bits{}, undefined{};
    for (int lane = 0; lane < lanes; ++lane) {
        const int bit = static_cast<int>(which) * lanes + lane;
        include(bits, lane * width, src.bytes[bit / 8] >> bit % 8 & 1);
        include(undefined, lane * width, has(src.undefined, bit / 8));
    }
    dst = {chosen(bits, width), chosen(undefined, width)};
}

void move(Instruction&, Mask& dst, Mask& src) { dst = src; }

void interleave(Instruction&, Mask& dst0, Mask& dst1, Mask& src0, Mask& src1, DType dtype) {
    Mask results[2] = {{{}, {}}, {{}, {}}};
    for_each_turn(dtype, [&](int whole, int half, int bit) {
        copy_bit(results[whole / kRegisterBytes], whole % kRegisterBytes, half ? src1 : src0, bit);
    });
    dst0 = results[0];
    dst1 = results[1];
}

void deinterleave(Instruction&, Mask& dst0, Mask& dst1, Mask& src0, Mask& src1, DType dtype) {
    Mask results[2] = {{{}, {}}, {{}, {}}};
    for_each_turn(dtype, [&](int whole, int half, int bit) {
        copy_bit(results[half], bit, whole < kRegisterBytes ? src0 : src1, whole % kRegisterBytes);
    });
    dst0 = results[0];
    dst1 = results[1];
}

void pack(Instruction&, Mask& dst, Mask& src, HighLowPart part) {
    Mask result{{}, {}};
    for (int bit = 0; bit < kRegisterBytes / 2; ++bit)
        copy_bit(result, start_of(part) + bit, src, 2 * bit);
    dst = result;
}

void unpack(Instruction&, Mask& dst, Mask& src, HighLowPart part) {
    Mask result{{}, {}};
    for (int bit = 0; bit < kRegisterBytes / 2; ++bit)
        copy_bit(result, 2 * bit, src, start_of(part) + bit);
    dst = result;
}

}  // namespace asc_model::reg
