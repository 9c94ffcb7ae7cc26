// The C layer's calls on registers whose constants the register layer spells in another way.
#include "asc_model/c_api/api_types.h"
#include "asc_model/reg/api_types.h"
#include "instruction/instruction.h"
#include "instruction/pointer.h"
#include "instruction/scalar.h"

namespace asc_model {
namespace reg {

MaskHandle patterned(Instruction&, AscendC::Reg::MaskPattern, const AscendC::Reg::RegTrait&, DType);
void barrier(Instruction&, AscendC::Reg::MemType earlier, AscendC::Reg::MemType later);
void convert(Instruction&, RegisterHandle& dst, RegisterHandle& src, MaskHandle&,
             const AscendC::Reg::CastTrait&, DType to, DType from);
using Shift = void(Instruction&, RegisterHandle& dst, RegisterHandle& src, Scalar count,
                   MaskHandle&, AscendC::Reg::MaskMergeMode, DType);
Shift shift_left, shift_right;

}  // namespace reg

namespace c_api {

MaskHandle patterned(Instruction& instruction, asc_mask_pattern pattern, DType dtype) {
    return reg::patterned(instruction, static_cast<AscendC::Reg::MaskPattern>(pattern),
                          AscendC::Reg::RegTraitNumOne, dtype);
}

void order_accesses(Instruction& instruction, MEM_TYPE kinds) {
    using Type = AscendC::Reg::MemType;
    constexpr Type kTypes[2][3] = {{Type::VEC_ALL, Type::VEC_STORE, Type::VEC_LOAD},
                                   {Type::SCALAR_ALL, Type::SCALAR_STORE, Type::SCALAR_LOAD}};
    // Each pair of units has four members: all, store to load, load to store, and store to store.
    constexpr int kEarlier[] = {0, 1, 2, 1}, kLater[] = {0, 2, 1, 1};
    const int from = kinds >> 3 & 1, to = kinds >> 2 & 1, pair = kinds & 3;
    if (from && to) return;  // The scalar unit of the model keeps its order.
    reg::barrier(instruction, kTypes[from][kEarlier[pair]], kTypes[to][kLater[pair]]);
}

void convert(Instruction& instruction, RegisterHandle& dst, RegisterHandle& src, MaskHandle& mask,
             AscendC::Reg::RegLayout layout, AscendC::Reg::SatMode saturation,
             AscendC::RoundMode rounding, DType to, DType from) {
    reg::convert(instruction, dst, src, mask,
                 {layout, saturation, AscendC::Reg::MaskMergeMode::ZEROING, rounding}, to, from);
}

void shift_left(Instruction& instruction, RegisterHandle& dst, RegisterHandle& src, int64_t count,
                MaskHandle& mask, DType dtype) {
    reg::shift_left(instruction, dst, src, count, mask, AscendC::Reg::MaskMergeMode::ZEROING,
                    dtype);
}

void shift_right(Instruction& instruction, RegisterHandle& dst, RegisterHandle& src, int64_t count,
                 MaskHandle& mask, DType dtype) {
    reg::shift_right(instruction, dst, src, count, mask, AscendC::Reg::MaskMergeMode::ZEROING,
                     dtype);
}

}  // namespace c_api
}  // namespace asc_model
