// Comparisons that give bit masks, and selections that take them.
#include "asc_model/api_types.h"
#include "vector/spans.h"
#include "vector/unit.h"
#include "vector/words.h"

namespace asc_model::vector {
namespace {

using AscendC::CMPMODE;
using AscendC::SELMODE;
using Bits = std::array<uint8_t, 16>;

void compare_span(CMPMODE mode, DType dtype, void* bits, Source a, Source b, int64_t count) {
    if (mode == CMPMODE::GT || mode == CMPMODE::GE) std::swap(a, b);
    const simd::Relation relation = mode == CMPMODE::EQ   ? simd::Relation::Equal
                                    : mode == CMPMODE::NE ? simd::Relation::NotEqual
                                    : mode == CMPMODE::LT || mode == CMPMODE::GT
                                        ? simd::Relation::Less
                                        : simd::Relation::LessEqual;
    simd::compare(relation, dtype, static_cast<uint8_t*>(bits), a, b, count);
}

// The bits of one repeat, where those of inactive lanes are clear.
LaneMask compare_repeat(const Lanes& lanes, int64_t repeat, CMPMODE mode, const Operand& src0,
                        const Operand* src1, const Scalar& scalar) {
    const LaneMask active = lanes.mask_of(repeat);
    Buffer a, b;
    LaneMask bits{};
    compare_span(mode, src0.dtype, &bits, read_repeat(src0, repeat, active.end(), a),
                 src1 ? read_repeat(*src1, repeat, active.end(), b) : each(scalar), active.end());
    return bits & active;
}

// With `src1` if there is one, or else with `scalar`.
void compare_all(const Lanes& lanes, CMPMODE mode, const Operand& dst, const Operand& src0,
                 const Operand* src1, const Scalar& scalar) {
    if (lanes.dense && src0.footprint.map.packed && (!src1 || src1->footprint.map.packed)) {
        return compare_span(mode, src0.dtype, dst.data, src0.data, src1 ? src1->data : each(scalar),
                            lanes.count);
    }
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const LaneMask bits = compare_repeat(lanes, repeat, mode, src0, src1, scalar);
        write_repeat(dst, repeat, lanes.mask_of(repeat), reinterpret_cast<const std::byte*>(&bits));
    }
}

// Before the 950, a selection by a tensor of bits works in the last 8 KiB of UB.
void check_reserved_bytes(const Instruction& instruction) {
    if (!instruction.core.is(Generation::Ascend950))
        instruction.warn_unless_reserve_is_free(~0u, ", or use VSEL_CMPMASK_SPR");
}

void require_mode(Instruction& instruction, SELMODE mode, bool with_scalar) {
    if (mode != SELMODE::VSEL_CMPMASK_SPR) check_reserved_bytes(instruction);
    if ((mode == SELMODE::VSEL_TENSOR_SCALAR_MODE) == with_scalar) return;
    instruction.fail(Kind::Parameter,
                     concat("has a ", with_scalar ? "value" : "tensor",
                            " as its second source, which its mode does not take"),
                     with_scalar ? "Pass VSEL_TENSOR_SCALAR_MODE."
                                 : "Pass VSEL_TENSOR_TENSOR_MODE or VSEL_CMPMASK_SPR.");
}

// Tells the checker which source each lane takes, since selecting is how a kernel drops padding.
void record_choice(Instruction& instruction, const Operand& bits, const Operand& if_set,
                   const Operand* if_clear) {
    if (!instruction.core.launch.warnings) return;
    const Lanes& lanes = instruction.lanes;
    instruction.choice = {&if_set, if_clear, std::vector<LaneMask>(lanes.repeats)};
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        std::memcpy(&instruction.choice.masks[repeat], bits.at(repeat, 0),
                    ceil_div(lanes.mask_of(repeat).end(), 8));
    }
}

void select_tensors(Instruction& instruction, const Operand& dst, const Operand& bits,
                    const Operand& src0, const Operand& src1) {
    const auto kernel = [&](int64_t count, void* out, const void* chosen, const void* a,
                            const void* b) {
        simd::select(size_of(dst.dtype), out, static_cast<const uint8_t*>(chosen), a, b, count);
    };
    record_choice(instruction, bits, src0, &src1);
    for_each_span(instruction.lanes, kernel, dst, bits, src0, src1);
}

void select_value(Instruction& instruction, const Operand& dst, const Operand& bits,
                  const Operand& src0, const void* value) {
    const auto kernel = [&](int64_t count, void* out, const void* chosen, const void* a) {
        simd::select(size_of(dst.dtype), out, static_cast<const uint8_t*>(chosen), a,
                     Source::repeating(value), count);
    };
    record_choice(instruction, bits, src0, nullptr);
    for_each_span(instruction.lanes, kernel, dst, bits, src0);
}

Bits compare_register(Instruction& instruction) {
    return instruction.read(registers_of(instruction).compare_mask, {"SetCmpMask", "set_cmp_mask"});
}

}  // namespace

void compare(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src0,
             const Operand& src1, CMPMODE mode) {
    compare_all(lanes, mode, dst, src0, &src1, {});
}

void compare_scalar(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src0,
                    Scalar src1, CMPMODE mode) {
    compare_all(lanes, mode, dst, src0, nullptr, src1);
}

void compare_to_register(Instruction& instruction, const Lanes& lanes, const Operand& src0,
                         const Operand& src1, CMPMODE mode) {
    if (lanes.repeats == 0) return;
    const LaneMask bits = compare_repeat(lanes, lanes.repeats - 1, mode, src0, &src1, {});
    std::memcpy(&registers_of(instruction).compare_mask.emplace(), &bits, sizeof bits);
}

void get_cmp_mask(Instruction& instruction, const Operand& dst) {
    std::memcpy(dst.data, compare_register(instruction).data(), sizeof(Bits));
}

void set_cmp_mask(Instruction& instruction, const Operand& src) {
    std::memcpy(&registers_of(instruction).compare_mask.emplace(), src.data, sizeof(Bits));
}

// The forms that take a mask pass their bits, their address or their value through the compare
// register, so what the kernel had put there is gone.

void select(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& bits,
            const Operand& src0, const Operand& src1, SELMODE mode) {
    require_mode(instruction, mode, false);
    select_tensors(instruction, dst, bits, src0, src1);
    registers_of(instruction).compare_mask.reset();
}

void select(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& bits,
            const Operand& src0, Scalar src1, SELMODE mode) {
    require_mode(instruction, mode, true);
    select_value(instruction, dst, bits, src0, &src1.bits);
    registers_of(instruction).compare_mask.reset();
}

void select_register_value(Instruction& instruction, const Lanes&, const Operand& dst,
                           const Operand& bits, const Operand& src0) {
    check_reserved_bytes(instruction);
    select_value(instruction, dst, bits, src0, compare_register(instruction).data());
}

void select_by_register(Instruction& instruction, const Lanes&, const Operand& dst,
                        const Operand& src0, const Operand& src1, SELMODE mode) {
    require_mode(instruction, mode, false);
    Bits content = compare_register(instruction);
    const Footprint footprint = footprint::selection({instruction, DType::UInt8}, mode);
    if (mode == SELMODE::VSEL_TENSOR_TENSOR_MODE) {
        static constexpr Parameter kBits{{"selMask", "sel_mask"}, Parameter::kNoArgument};
        uint64_t pointer;
        std::memcpy(&pointer, content.data(), sizeof pointer);
        return select_tensors(
            instruction, dst,
            instruction.bind(kBits, ub_tensor_at(instruction, pointer), DType::UInt8, footprint),
            src0, src1);
    }
    Operand bits{};
    bits.footprint = footprint;
    bits.data = reinterpret_cast<std::byte*>(content.data());
    select_tensors(instruction, dst, bits, src0, src1);
}

}  // namespace asc_model::vector
