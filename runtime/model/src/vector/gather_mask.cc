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
    return instruction.core.is(Generation::Ascend310P) ? Extent{whole, mask}
                                                       : Extent{mask, mask * repeats};
}

// The blocks of the source in which a pattern keeps anything.
struct Selection {
    std::vector<Range> runs;    // Of neighbouring blocks, in the order of the repeats.
    std::vector<uint8_t> bits;  // One for each element of those.
    Range hull{0, 0};           // Of the elements that are kept.
    int64_t count = 0;
};

// `pattern(repeat, i)` gives the bits of elements 8 * i to 8 * i + 7 of a repeat.
template <int kWidth, typename Pattern>
Selection select_blocks(Extent extent, const AscendC::GatherMaskParams& params, int64_t most,
                        Pattern pattern) {
    constexpr int kPerBlock = kBlockBytes / kWidth;
    Selection kept;
    int64_t least = INT64_MAX, greatest = 0;
    // Once more are kept than UB holds, binding `dst` is sure to fail.
    for (int64_t repeat = 0; repeat < extent.repeats() && kept.count <= most; ++repeat) {
        const int count = std::min(extent.per_repeat, extent.count - repeat * extent.per_repeat);
        for (int first = 0; first < count; first += kPerBlock) {
            const int length = std::min(kPerBlock, count - first);
            uint32_t bits = 0;
            for (int i = 0; i < kPerBlock && i < length; i += 8)
                bits |= uint32_t{pattern(repeat, (first + i) / 8)} << i;
            bits &= UINT32_MAX >> (32 - length);
            if (bits == 0) continue;
            const int64_t at = kBlockBytes * (repeat * params.src0RepeatStride +
                                              first / kPerBlock * params.src0BlockStride);
            if (kept.runs.empty() || kept.runs.back().end != at) kept.runs.push_back({at, at});
            kept.runs.back().end += kBlockBytes;
            for (int i = 0; i < kPerBlock; i += 8) {
                kept.bits.push_back(bits >> i);
                kept.count += simd::kKeptLanes.count[bits >> i & 255];
            }
            least = std::min<int64_t>(least, at + kWidth * __builtin_ctz(bits));
            greatest = std::max<int64_t>(greatest, at + kWidth * (32 - __builtin_clz(bits)));
        }
    }
    if (kept.count > 0) kept.hull = {least, greatest};
    return kept;
}

template <typename Pattern>
uint64_t pack(Instruction& instruction, const Tensor& dst, const Tensor& src, Extent extent,
              const AscendC::GatherMaskParams& params, Pattern pattern) {
    const int64_t width = size_of(src.dtype);
    const int64_t most = capacity_of(instruction.core.chip, Memory::UB) / width;
    Selection kept = (width == 1   ? select_blocks<1, Pattern>
                      : width == 2 ? select_blocks<2, Pattern>
                                   : select_blocks<4, Pattern>)(extent, params, most, pattern);
    const int64_t count = kept.count;
    Footprint read = footprint::of_rows({kept.hull.begin, kept.hull.size(), 1, 0});
    std::vector<Range>& places = instruction.place_lists.emplace_front();
    for (const Range run : kept.runs) places.push_back(run.clipped(kept.hull));
    read.places = &places;
    const std::byte* const from = instruction.bind(src, read).data;
    std::byte* const to =
        instruction.bind(dst, footprint::elements({instruction, dst.dtype}, count)).data;

    std::vector<std::byte> packed(count * width + simd::kCompressionSlack);
    std::byte* end = packed.data();
    const uint8_t* bits = kept.bits.data();
    for (const Range run : kept.runs) {
        end += width * simd::compress(width, end, from + run.begin, bits, run.size() / width);
        bits += run.size() / width / 8;
    }
    std::copy(packed.data(), end, to);

    note_moves(instruction, [=, kept = std::move(kept)](auto visit) {
        int64_t seen = 0, moved = 0;
        for (const Range run : kept.runs) {
            for (int64_t at = run.begin; at < run.end; at += width, ++seen) {
                if (kept.bits[seen / 8] >> seen % 8 & 1)
                    visit(to + width * moved++, from + at, width);
            }
        }
    });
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
    instruction.steering = &instruction.bind(pattern, footprint::of_rows(rows));
    const std::byte* const bits = instruction.steering->data;
    kept = pack(instruction, dst, src, extent, params, [=](int64_t repeat, int i) {
        return static_cast<uint8_t>(bits[repeat * stride + i]);
    });
}

void gather_mask(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t pattern,
                 bool counted, int64_t mask, const AscendC::GatherMaskParams& params,
                 uint64_t& kept) {
    static constexpr uint8_t kPatterns[] = {0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
    instruction.require_range({"src1Pattern", "src1_pattern"}, pattern, 1,
                              instruction.core.is(Generation::Ascend310P) ? 6 : 7);
    const Extent extent = extent_of(instruction, src.dtype, counted, mask, params.repeatTimes);
    kept = pack(instruction, dst, src, extent, params,
                [pattern](int64_t, int) { return kPatterns[pattern - 1]; });
}

int64_t last_gathered(Instruction& instruction) {
    return instruction.read(registers_of(instruction).gathered, {"GatherMask", "gather_mask"});
}

}  // namespace asc_model::vector
