// The C layer's calls of the vector unit, and the mask register as they leave it.
#include <algorithm>
#include <cstring>

#include "c_api/twins.h"
#include "c_api/words.h"
#include "instruction/pointer.h"
#include "machine/core.h"

namespace asc_model {
namespace {

// The last call that had a count, until the kernel sets the mask again.
struct LeftInMask {
    std::optional<Site> site;
    LaneMask bits;

    static LeftInMask& of(Instruction& instruction) {
        return instruction.core.globals.state<LeftInMask>();
    }
};

void leave_in_mask(Instruction& instruction, int64_t count) {
    Registers& registers = instruction.core.registers;
    registers.count_mode = false;
    registers.mask = {static_cast<uint64_t>(count), 0};
    LeftInMask::of(instruction) = {instruction.site, registers.mask};
}

}  // namespace

Lanes lanes::leading(Instruction& instruction, DType widest, int64_t count) {
    const Lanes lanes = first(instruction, widest, count);
    leave_in_mask(instruction, count);
    return lanes;
}

Lanes lanes::under_mask(Instruction& instruction, DType widest, int64_t repeats) {
    const Registers& registers = instruction.core.registers;
    const LeftInMask& left = LeftInMask::of(instruction);
    if (left.site && !registers.count_mode && registers.mask == left.bits &&
        instruction.should_warn(Kind::State, *left.site)) {
        instruction.warn(
            Kind::State,
            concat("takes the bits of the count ", static_cast<int64_t>(left.bits.low),
                   " as its mask"),
            concat("Call ", instruction.spell({"asc_set_vector_mask", "asc.c.set_vector_mask"}),
                   " between the two."),
            {*left.site, "this call left its count in the mask register"});
    }
    return masked(instruction, widest, uint64_t{0}, repeats, false);
}

namespace c_api {
namespace {

Scalar shift_count(Instruction& instruction, Name name, int64_t bits, DType dtype) {
    instruction.require_range(name, bits, 0, bits_of(dtype));
    return instruction.convert(name, bits, dtype);
}

}  // namespace

void set_mask(Instruction& instruction, uint64_t high, uint64_t low) {
    instruction.core.registers.mask = {low, high};
    LeftInMask::of(instruction).site.reset();
}

void reset(Instruction& instruction) {
    instruction.core.registers.atomic = AtomicOp::None;
    instruction.core.registers.count_mode = false;
    set_mask(instruction, ~uint64_t{0}, ~uint64_t{0});
}

void add_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
              const Operand& src1) {
    (dst.dtype == src0.dtype ? vector::add_relu : vector::add_relu_cast)(instruction, lanes, dst,
                                                                         src0, src1);
}

void sub_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
              const Operand& src1) {
    (dst.dtype == src0.dtype ? vector::sub_relu : vector::sub_relu_cast)(instruction, lanes, dst,
                                                                         src0, src1);
}

void shift_left(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, int64_t bits) {
    vector::shift_left(instruction, lanes, dst, src,
                       shift_count(instruction, {"distance", "distance"}, bits, dst.dtype));
}

void shift_right(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src, int64_t bits, bool round) {
    vector::shift_right(instruction, lanes, dst, src,
                        shift_count(instruction, {"value", "value"}, bits, dst.dtype), round);
}

void compare_to_register(Instruction& instruction, const Lanes& lanes, const Operand& src0,
                         const Operand& src1, AscendC::CMPMODE mode) {
    auto& content = instruction.core.registers.vector.compare_mask;
    LaneMask before{}, after;
    if (content) std::memcpy(&before, &*content, sizeof before);
    vector::compare_to_register(instruction, lanes, src0, src1, mode);
    if (lanes.repeats == 0) return;
    std::memcpy(&after, &*content, sizeof after);
    before = before & ~lanes.last;
    after = {after.low | before.low, after.high | before.high};
    std::memcpy(&*content, &after, sizeof after);
}

void set_deq_table(Instruction& instruction, const Operand& table, const float* scales,
                   const int16_t* offsets, const bool* signs) {
    AscendC::VdeqInfo info;
    std::copy_n(scales, std::size(info.vdeqScale), info.vdeqScale);
    std::copy_n(offsets, std::size(info.vdeqOffset), info.vdeqOffset);
    std::copy_n(signs, std::size(info.vdeqSignMode), info.vdeqSignMode);
    vector::set_deq_scale(instruction, table, info);
}

void last_extreme(Instruction& instruction, Output value, uint32_t& index) {
    vector::last_extreme(instruction, value, index);
}

void pack(Instruction& instruction, const Tensor& dst, const Tensor& src, const Tensor& bits,
          int64_t repeats, int64_t block_stride, int64_t pattern, int64_t repeat_stride,
          int64_t bits_stride) {
    Registers& registers = instruction.core.registers;
    const bool counted = registers.count_mode;
    const auto count = static_cast<int64_t>(registers.mask.low);
    if (counted && count == 0) {
        registers.vector.gathered = 0;
        return;
    }
    const AscendC::GatherMaskParams strides{block_stride, repeats, repeat_stride, bits_stride};
    uint64_t kept;
    if (pattern == 0) {
        vector::gather_mask(instruction, dst, src, bits, counted, count, strides, kept);
    } else {
        vector::gather_mask(instruction, dst, src, pattern, counted, count, strides, kept);
    }
    registers.count_mode = counted;  // Only the C++ layer leaves that mode.
}

void pack(Instruction& instruction, const Tensor& dst, const Tensor& src, const Tensor& bits,
          int64_t count) {
    leave_in_mask(instruction, count);
    instruction.core.registers.count_mode = true;
    pack(instruction, dst, src, bits, 1, 1, 0, 8, 8);
    instruction.core.registers.count_mode = false;
}

void merge(Instruction& instruction, const Tensor& dst, const void* const* lists, int64_t repeats,
           int64_t length0, int64_t length1, int64_t length2, int64_t length3, bool stops,
           int64_t valid_bits) {
    const auto list = [&](int i) {
        return valid_bits >> i & 1 ? tensor_at(instruction, lists[i], Memory::UB) : LocalHandle{};
    };
    const uint16_t lengths[] = {static_cast<uint16_t>(length0), static_cast<uint16_t>(length1),
                                static_cast<uint16_t>(length2), static_cast<uint16_t>(length3)};
    vector::merge_sort(instruction, dst, {list(0), list(1), list(2), list(3)},
                       {lengths, stops, valid_bits, repeats});
}

void last_merged(Instruction& instruction, uint16_t* taken) {
    vector::last_merged(instruction, taken[0], taken[1], taken[2], taken[3]);
}

}  // namespace c_api
}  // namespace asc_model
