// The C layer's loads and stores of registers. The type says how wide the elements are, where the
// register layer has a constant for each width.
#include "asc_model/reg/api_types.h"
#include "instruction/instruction.h"
#include "instruction/pointer.h"

namespace asc_model {
namespace reg {

void load(Instruction&, RegisterHandle&, const Pointer&, const OffsetHandle&,
          AscendC::Reg::LoadDist, DType);
void load(Instruction&, RegisterHandle& even, RegisterHandle& odd, const Pointer&,
          const OffsetHandle&, AscendC::Reg::LoadDist, DType);
void store(Instruction&, const Pointer&, RegisterHandle&, const OffsetHandle&, MaskHandle&,
           AscendC::Reg::StoreDist, DType);
void store(Instruction&, const Pointer&, RegisterHandle& even, RegisterHandle& odd,
           const OffsetHandle&, MaskHandle&, AscendC::Reg::StoreDist, DType);

}  // namespace reg

namespace c_api {
namespace {

using AscendC::Reg::LoadDist;
using AscendC::Reg::StoreDist;

// Each row has one pattern for elements of 1, 2, 4 and 8 bytes. The catalog names its first.
constexpr LoadDist kLoadsByWidth[][4] = {
    {LoadDist::DIST_BRC_B8, LoadDist::DIST_BRC_B16, LoadDist::DIST_BRC_B32},
    {LoadDist::DIST_US_B8, LoadDist::DIST_US_B16},
    {LoadDist::DIST_DS_B8, LoadDist::DIST_DS_B16},
    {LoadDist::DIST_DINTLV_B8, LoadDist::DIST_DINTLV_B16, LoadDist::DIST_DINTLV_B32},
    {LoadDist::DIST_UNPACK_B8, LoadDist::DIST_UNPACK_B16, LoadDist::DIST_UNPACK_B32},
    {LoadDist::DIST_E2B_B16, LoadDist::DIST_E2B_B16, LoadDist::DIST_E2B_B32},
};
constexpr StoreDist kStoresByWidth[][4] = {
    {StoreDist::DIST_PACK_B16, StoreDist::DIST_PACK_B16, StoreDist::DIST_PACK_B32,
     StoreDist::DIST_PACK_B64},
    {StoreDist::DIST_FIRST_ELEMENT_B8, StoreDist::DIST_FIRST_ELEMENT_B16,
     StoreDist::DIST_FIRST_ELEMENT_B32},
    {StoreDist::DIST_INTLV_B8, StoreDist::DIST_INTLV_B16, StoreDist::DIST_INTLV_B32},
};

template <typename Dist, size_t Patterns>
Dist for_width(const Dist (&table)[Patterns][4], Dist first, DType dtype) {
    for (const auto& row : table) {
        if (row[0] == first) return row[__builtin_ctzll(size_of(dtype))];
    }
    return first;
}

}  // namespace

void load(Instruction& instruction, RegisterHandle& dst, const Pointer& src, int64_t offset,
          LoadDist dist, DType dtype) {
    reg::load(instruction, dst, src, {offset * size_of(dtype)},
              for_width(kLoadsByWidth, dist, dtype), dtype);
}

void load_and_move(Instruction& instruction, RegisterHandle& dst, const Pointer& src, int64_t step,
                   LoadDist dist, DType dtype) {
    load(instruction, dst, src, 0, dist, dtype);
    src.advance(step * size_of(dtype));
}

void load_pair(Instruction& instruction, RegisterHandle& even, RegisterHandle& odd,
               const Pointer& src, int64_t offset, DType dtype) {
    reg::load(instruction, even, odd, src, {offset * size_of(dtype)},
              for_width(kLoadsByWidth, LoadDist::DIST_DINTLV_B8, dtype), dtype);
}

void load_pair_and_move(Instruction& instruction, RegisterHandle& even, RegisterHandle& odd,
                        const Pointer& src, int64_t step, DType dtype) {
    load_pair(instruction, even, odd, src, 0, dtype);
    src.advance(step * size_of(dtype));
}

void store(Instruction& instruction, const Pointer& dst, RegisterHandle& src, int64_t offset,
           MaskHandle& mask, StoreDist dist, DType dtype) {
    reg::store(instruction, dst, src, {offset * size_of(dtype)}, mask,
               for_width(kStoresByWidth, dist, dtype), dtype);
}

void store_and_move(Instruction& instruction, const Pointer& dst, RegisterHandle& src, int64_t step,
                    MaskHandle& mask, StoreDist dist, DType dtype) {
    store(instruction, dst, src, 0, mask, dist, dtype);
    dst.advance(step * size_of(dtype));
}

void store_first(Instruction& instruction, const Pointer& dst, RegisterHandle& src, int64_t offset,
                 DType dtype) {
    MaskHandle unread;
    store(instruction, dst, src, offset, unread, StoreDist::DIST_FIRST_ELEMENT_B8, dtype);
}

void store_first_and_move(Instruction& instruction, const Pointer& dst, RegisterHandle& src,
                          int64_t step, DType dtype) {
    store_first(instruction, dst, src, 0, dtype);
    dst.advance(step * size_of(dtype));
}

void store_pair(Instruction& instruction, const Pointer& dst, RegisterHandle& even,
                RegisterHandle& odd, int64_t offset, DType dtype) {
    MaskHandle unread;
    reg::store(instruction, dst, even, odd, {offset * size_of(dtype)}, unread,
               for_width(kStoresByWidth, StoreDist::DIST_INTLV_B8, dtype), dtype);
}

}  // namespace c_api
}  // namespace asc_model
