// Fills registers, and moves their elements.
#include "reg/special.h"
#include "reg/unit.h"

namespace asc_model::reg {
namespace {

void require_two(const Instruction& instruction, const Register& first, const Register& second) {
    if (&first != &second) return;
    instruction.fail(Kind::Parameter, "is given one register for both results", "Give two.");
}

void count_kept(Instruction& instruction, int bytes) {
    SqueezeCount& count = SqueezeCount::of(instruction);
    if (count.waiting && instruction.should_warn(Kind::State)) {
        instruction.warn(
            Kind::State, "counts bytes in AR, but those of the call before were not stored",
            concat("Call ", instruction.spell({"StoreUnAlign", "store_un_align"}), " after each."));
    }
    count = {count.read(instruction) + bytes, bytes};
}

}  // namespace

void fill(Instruction&, Register& dst, Scalar value, DType dtype) { dst = filled(value, dtype); }

void fill(Instruction&, Register& dst, Scalar value, Mask& mask, Merge mode, DType dtype) {
    commit(dst, filled(value, dtype), mask, width_of(dtype), mode);
}

void fill(Instruction&, Register& dst, Register& src, Mask& mask, HighLowPart, Merge mode,
          DType dtype) {
    Register result = filled(scalar_at(src, dtype, 0), dtype);
    if (is_undefined(src, width_of(dtype), 0)) result.undefined = kEveryByte;
    commit(dst, result, mask, width_of(dtype), mode);
}

void count_from(Instruction&, Register& dst, Scalar least, IndexOrder order, DType dtype) {
    const int lanes = lanes_of(dtype);
    for (int lane = 0; lane < lanes; ++lane) {
        const int step = order == IndexOrder::INCREASE_ORDER ? lane : lanes - 1 - lane;
        const uint64_t bits = dtype == DType::Float32   ? Scalar(least.as<float>() + step).bits
                              : dtype == DType::Float16 ? half_bits(real_value(least) + step)
                                                        : least.bits + step;
        set_element(dst, width_of(dtype), lane, bits);
    }
    dst.undefined = {};
}

void move(Instruction&, Register& dst, Register& src, DType) { dst = src; }

void move(Instruction&, Register& dst, Register& src, Mask& mask, Merge mode, DType dtype) {
    commit(dst, src, mask, width_of(dtype), mode);
}

void interleave(Instruction& instruction, Register& dst0, Register& dst1, Register& src0,
                Register& src1, DType dtype) {
    require_two(instruction, dst0, dst1);
    Register results[2] = {kZeros, kZeros};
    const int lanes = lanes_of(dtype);
    for (int i = 0; i < 2 * lanes; ++i)
        copy_element(results[i / lanes], i % lanes, i % 2 ? src1 : src0, i / 2, width_of(dtype));
    dst0 = results[0];
    dst1 = results[1];
}

void deinterleave(Instruction& instruction, Register& dst0, Register& dst1, Register& src0,
                  Register& src1, DType dtype) {
    require_two(instruction, dst0, dst1);
    Register results[2] = {kZeros, kZeros};
    const int lanes = lanes_of(dtype);
    for (int i = 0; i < 2 * lanes; ++i)
        copy_element(results[i % 2], i / 2, i < lanes ? src0 : src1, i % lanes, width_of(dtype));
    dst0 = results[0];
    dst1 = results[1];
}

void pack(Instruction&, Register& dst, Register& src, HighLowPart part, DType to, DType from) {
    Register result = kZeros;
    const int count = lanes_of(from), start = part == HighLowPart::LOWEST ? 0 : count;
    for (int lane = 0; lane < count; ++lane)
        copy_element(result, start + lane, src, 2 * lane, width_of(to));
    dst = result;
}

void unpack(Instruction&, Register& dst, Register& src, HighLowPart part, DType to, DType from) {
    Register result = kZeros;
    const int count = lanes_of(to), start = part == HighLowPart::LOWEST ? 0 : count;
    for (int lane = 0; lane < count; ++lane) {
        set_element(result, width_of(to), lane, integer_value(scalar_at(src, from, start + lane)));
        if (is_undefined(src, width_of(from), start + lane)) spoil(result, width_of(to), lane);
    }
    dst = result;
}

void gather(Instruction&, Register& dst, Register& src, Register& places, DType dtype, DType) {
    Register result = kZeros;
    const int width = width_of(dtype), lanes = lanes_of(dtype);
    for (int lane = 0; lane < lanes; ++lane)
        copy_element(result, lane, src, static_cast<int>(element(places, width, lane) % lanes),
                     width);
    result.undefined = result.undefined | touched(places.undefined, width);
    dst = result;
}

void squeeze(Instruction& instruction, Register& dst, Register& src, Mask& mask,
             GatherMaskMode mode, DType dtype) {
    Register result = kZeros;
    const int width = width_of(dtype);
    int kept = 0;
    for (int lane = 0; lane < lanes_of(dtype); ++lane) {
        if (has(mask.undefined, lane * width))
            result.undefined = result.undefined | ~first_bytes(kept * width);
        if (has(mask.bits, lane * width)) copy_element(result, kept++, src, lane, width);
    }
    dst = result;
    if (mode == GatherMaskMode::STORE_REG) count_kept(instruction, kept * width);
}

void count_before(Instruction&, Register& dst, Mask& mask, DType dtype) {
    const int width = width_of(dtype);
    dst.undefined = {};
    for (int lane = 0, count = 0; lane < lanes_of(dtype); ++lane) {
        set_element(dst, width, lane, count);
        count += has(mask.bits, lane * width);
        if (has(mask.undefined, lane * width))
            dst.undefined = dst.undefined | ~first_bytes((lane + 1) * width);
    }
}

}  // namespace asc_model::reg
