// Packs the elements that a pattern of bits keeps.
#include <vector>

#include "asc_model/api_types.h"
#include "vector/moves.h"

namespace asc_model::vector {
namespace {

// The elements that the instruction looks at: `count` in all, and `per_repeat` in each repeat.
struct Extent {
    int64_t per_repeat;
    int64_t count;

    int64_t repeats() const { return count == 0 ? 0 : ceil_div(count, per_repeat); }
};

Extent extent_of(Instruction& instruction, DType dtype, bool counted, int64_t mask,
                 int64_t repeats) {
    const int64_t whole = kRepeatBytes / size_of(dtype);
    if (!counted) return {whole, whole * repeats};
    // A stride of zero would let a huge count pass the bounds of the source.
    instruction.require_range({"mask", "mask"}, mask, 1,
                              capacity_of(instruction.core.chip, Memory::UB));
    return runs_on(instruction, Generation::Ascend310P) ? Extent{whole, mask}
                                                        : Extent{mask, mask * repeats};
}

// `pattern(repeat, i)` gives the bits of elements 8 * i to 8 * i + 7 of a repeat.
template <typename Pattern>
uint64_t pack(Instruction& instruction, const Tensor& dst, const Tensor& src, Extent extent,
              const AscendC::GatherMaskParams& params, Pattern pattern) {
    const int64_t width = size_of(src.dtype);
    const LaneMap map{0, static_cast<int>(8 * width), params.src0BlockStride * kBlockBytes,
                      params.src0RepeatStride * kBlockBytes, false};
    const auto most = static_cast<size_t>(capacity_of(instruction.core.chip, Memory::UB) / width);
    std::vector<int64_t> kept;
    // Once more are kept than UB holds, binding `dst` is sure to fail.
    for (int64_t repeat = 0; repeat < extent.repeats() && kept.size() <= most; ++repeat) {
        const int count = std::min(extent.per_repeat, extent.count - repeat * extent.per_repeat);
        for (int first = 0; first < count; first += 8) {
            unsigned bits = pattern(repeat, first / 8) & ((1u << std::min(8, count - first)) - 1);
            for (; bits != 0; bits &= bits - 1)
                kept.push_back(map.offset(repeat, first + __builtin_ctz(bits)));
        }
    }
    const int64_t count = kept.size();
    const std::byte* from = instruction.bind(src, kept, width).data;
    std::byte* to =
        instruction.bind(dst, footprint::elements({instruction, dst.dtype}, count)).data;
    move_items(instruction, count, width, every(width, to),
               [&](int64_t i) { return from + kept[i]; });
    instruction.core.registers.count_mode = false;
    registers_of(instruction).gathered = count;
    return count;
}

}  // namespace

void gather_mask(Instruction& instruction, const Tensor& dst, const Tensor& src,
                 const Tensor& pattern, bool counted, int64_t mask,
                 const AscendC::GatherMaskParams& params, uint64_t& kept) {
    const Extent extent = extent_of(instruction, src.dtype, counted, mask, params.repeatTimes);
    const int64_t stride = params.src1RepeatStride * kBlockBytes;
    const Rows rows{0, ceil_div(std::min(extent.per_repeat, extent.count), 8), extent.repeats(),
                    stride};
    const std::byte* bits = instruction.bind(pattern, footprint::of_rows(rows)).data;
    kept = pack(instruction, dst, src, extent, params, [&](int64_t repeat, int i) {
        return static_cast<uint8_t>(bits[repeat * stride + i]);
    });
}

void gather_mask(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t pattern,
                 bool counted, int64_t mask, const AscendC::GatherMaskParams& params,
                 uint64_t& kept) {
    static constexpr uint8_t kPatterns[] = {0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
    instruction.require_range({"src1Pattern", "src1_pattern"}, pattern, 1,
                              runs_on(instruction, Generation::Ascend310P) ? 6 : 7);
    const Extent extent = extent_of(instruction, src.dtype, counted, mask, params.repeatTimes);
    kept = pack(instruction, dst, src, extent, params,
                [pattern](int64_t, int) { return kPatterns[pattern - 1]; });
}

int64_t last_gathered(Instruction& instruction) {
    return instruction.read(registers_of(instruction).gathered, {"GatherMask", "gather_mask"});
}

}  // namespace asc_model::vector
