// The lanes and footprints that only the vector families have.
#include "vector/words.h"

#include "vector/records.h"
#include "vector/unit.h"

namespace asc_model {
namespace {

template <typename Mask>
Lanes compared_by_mask(Instruction& instruction, DType dtype, Mask mask, int64_t repeats,
                       bool set_mask) {
    if (!instruction.core.is(Generation::Ascend950))
        return lanes::whole(instruction, dtype, repeats);
    return lanes::masked(instruction, dtype, mask, repeats, set_mask);
}

// The 950 stores a result for every group, active or not.
Footprint group_results(footprint::Of of, int64_t group, int64_t stride) {
    const Lanes& lanes = of.instruction.lanes;
    const int64_t results = lanes.per_repeat / group, bytes = results * size_of(of.dtype);
    Footprint shape =
        footprint::reduced(of, group, 1, results * stride, std::min(bytes, kBlockBytes));
    if (of.instruction.core.is(Generation::Ascend950)) {
        shape.by_lanes = false;
        shape.rows = {0, bytes, lanes.repeats, bytes * stride};
    }
    return shape;
}

// A ragged last repeat is reduced apart from the others, and needs no room of its own.
int64_t first_round_results(const Lanes& lanes) {
    return lanes.repeats > 1 && !(lanes.last == lanes.mask) ? lanes.repeats - 1 : lanes.repeats;
}

int64_t in_whole_blocks(footprint::Of of, int64_t elements) {
    return round_up(elements, kBlockBytes / size_of(of.dtype));
}

bool moves_channels(AscendC::TransposeType type) {
    return type == AscendC::TransposeType::TRANSPOSE_NCHW2NHWC ||
           type == AscendC::TransposeType::TRANSPOSE_NHWC2NCHW;
}

}  // namespace

namespace lanes {

Lanes compared(Instruction& instruction, DType dtype, int64_t count) {
    if (instruction.core.is(Generation::Ascend950)) return first(instruction, dtype, count);
    const int64_t per_repeat = kRepeatBytes / size_of(dtype), tail = count % per_repeat;
    if (tail != 0 && instruction.should_warn(Kind::Misaligned)) {
        instruction.warn(Kind::Misaligned,
                         concat("is given ", count, " elements of ", dtype,
                                ". It compares whole repeats, so the last ", tail, " are left out"),
                         concat("Round the count up to a multiple of ", per_repeat, "."));
    }
    return whole(instruction, dtype, count / per_repeat);
}

Lanes compared(Instruction& instruction, DType dtype, uint64_t mask, int64_t repeats,
               bool set_mask) {
    return compared_by_mask(instruction, dtype, mask, repeats, set_mask);
}

Lanes compared(Instruction& instruction, DType dtype, const uint64_t* mask, int64_t repeats,
               bool set_mask) {
    return compared_by_mask(instruction, dtype, mask, repeats, set_mask);
}

}  // namespace lanes

namespace footprint {

Footprint per_block(Of of) {
    constexpr int64_t kBlocks = kRepeatBytes / kBlockBytes;
    return reduced(of, of.instruction.lanes.per_repeat / kBlocks, 1, kBlocks, kBlockBytes);
}

Footprint per_lane(Of of) { return contiguous(of); }

Footprint pair_results(Of of, int64_t stride) { return group_results(of, 2, stride); }

Footprint block_results(Of of, int64_t stride) {
    return group_results(of, kBlockBytes / size_of(of.dtype), stride);
}

Footprint repeat_extremes(Of of, AscendC::ReduceOrder order, int64_t stride) {
    const int64_t width = size_of(of.dtype);
    const int64_t bytes = order == AscendC::ReduceOrder::ORDER_ONLY_VALUE   ? width
                          : order == AscendC::ReduceOrder::ORDER_ONLY_INDEX ? 4
                                                                            : 2 * width;
    return reduced(of, 0, bytes / width, bytes / width * stride, bytes);
}

Footprint repeat_results(Of of, AscendC::ReduceType type, AscendC::ReduceOrder order,
                         int64_t stride) {
    return type == AscendC::ReduceType::SUM ? reduced(of, 0, 1, stride)
                                            : repeat_extremes(of, order, stride);
}

Footprint sum_scratch(Of of, bool by_count) {
    const bool unused = of.instruction.core.is(Generation::Ascend950) ||
                        (by_count && of.instruction.core.is(Generation::A2));
    return scratch(of, unused ? 0 : first_round_results(of.instruction.lanes));
}

Footprint extreme_scratch(Of of, bool with_index) {
    if (of.instruction.core.is(Generation::Ascend950)) return scratch(of, 0);
    const Lanes& lanes = of.instruction.lanes;
    // Each round makes a value and an index for each repeat. To trace the index back, all are kept.
    int64_t round = 2 * first_round_results(lanes), kept = 0;
    while (with_index && round > 2) {
        kept += in_whole_blocks(of, round);
        round = 2 * ceil_div(round, lanes.per_repeat);
    }
    return scratch(of, kept + round);
}

Footprint selection(Of of, AscendC::SELMODE mode) {
    Footprint shape = bits(of);
    if (mode == AscendC::SELMODE::VSEL_CMPMASK_SPR && of.instruction.lanes.repeats > 1) {
        shape.map.repeat_stride = 0;
        shape.map.packed = false;
    }
    return shape;
}

Footprint compare_register(Of) {
    constexpr int64_t kBytes = LaneMask::kLanes / 8;
    Footprint shape = of_rows({0, kBytes, 1, 0});
    shape.alignment = kBytes;
    return shape;
}

Footprint dequantized(Of of) {
    return size_of(of.dtype) == 1 ? dequantized(of, 1, kRepeatBytes / kBlockBytes) : contiguous(of);
}

Footprint dequantized(Of of, int64_t block_stride, int64_t repeat_stride) {
    Footprint shape = strided(of, block_stride, repeat_stride);
    if (size_of(of.dtype) == 1) {
        shape.map.group_shift = 4;
        shape.map.item_bits = 8 * kBlockBytes;
        shape.map.packed = false;
    }
    return shape;
}

Footprint copied(Of of, int64_t block_stride, int64_t repeat_stride, int64_t repeats) {
    if (!of.instruction.core.registers.count_mode) return strided(of, block_stride, repeat_stride);
    const Lanes& lanes = of.instruction.lanes;
    Footprint shape = strided(of, block_stride, block_stride * kRepeatBytes / kBlockBytes);
    int64_t bytes =
        lanes.repeats == 0 ? 0 : shape.map.item(lanes.repeats - 1, lanes.last.end() - 1).end;
    bytes = std::max(bytes, std::min(lanes.count * size_of(of.dtype), kBlockBytes));
    shape.by_lanes = false;
    shape.rows = {0, bytes, repeats, repeat_stride * kBlockBytes};
    return shape;
}

Footprint transposed(Of of, const AscendC::TransposeParamsExt& params) {
    const Instruction& instruction = of.instruction;
    if (params.transposeType == AscendC::TransposeType::TRANSPOSE_TYPE_NONE) return elements(of, 0);
    if (params.transposeType == AscendC::TransposeType::TRANSPOSE_ND2ND_B16)
        return elements(of, 16 * 16);
    if (!moves_channels(params.transposeType)) {
        instruction.fail(Kind::Parameter, "does not take this change of layout",
                         "Pass TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC or TRANSPOSE_NHWC2NCHW.");
    }
    const int64_t plane = params.hSize * params.wSize, per_block = kBlockBytes / size_of(of.dtype);
    if (plane > 4095 || plane % per_block != 0) {
        instruction.fail(
            Kind::Parameter, concat("is given planes of ", plane, " elements"),
            concat("Make the height times the width a multiple of ", per_block, ", under 4096."));
    }
    return elements(of, params.nSize * params.cSize * plane);
}

Footprint transpose_scratch(Of of, const AscendC::TransposeParamsExt& params, int64_t width) {
    if (!moves_channels(params.transposeType) || of.instruction.core.is(Generation::Ascend310P))
        return scratch(of, 0);
    const bool to_nhwc = params.transposeType == AscendC::TransposeType::TRANSPOSE_NCHW2NHWC;
    return scratch(of, (to_nhwc ? params.cSize + 2 : 2 * params.cSize + 1) *
                           (width == 1 ? 32 : 16) * kBlockBytes);
}

Footprint interpolation_scratch(Of of, int64_t repeats) {
    if (of.instruction.core.is(Generation::Ascend950)) return scratch(of, 0);
    // The 310P keeps an address for each block. A2 keeps the blocks, and as much again for weights.
    return scratch(
        of, repeats * (of.instruction.core.is(Generation::A2) ? 2 * kRepeatBytes : kBlockBytes));
}

Footprint scores(Of of, int64_t repeats) {
    return elements(of, repeats * vector::Records(of.instruction, of.dtype).per_repeat);
}

Footprint records(Of of, int64_t repeats) {
    const vector::Records layout(of.instruction, of.dtype);
    return elements(of, repeats * layout.per_repeat * layout.bytes / size_of(of.dtype));
}

Footprint concatenated(Of of, int64_t repeats) {
    return of.instruction.core.is(Generation::Ascend310P)
               ? proposal_field(of, repeats, vector::Records::kScoreField)
               : scores(of, repeats);
}

Footprint sort_scratch(Of of, int64_t repeats, bool full) {
    return scratch(of,
                   full && repeats > 1 ? records(of, repeats).rows.bytes / size_of(of.dtype) : 0);
}

Footprint proposal_field(Of of, int64_t repeats, int64_t field) {
    const vector::Records layout(of.instruction, of.dtype);
    const int64_t width = size_of(of.dtype);
    return of_rows({field * width, width, repeats * layout.per_repeat, layout.bytes});
}

}  // namespace footprint
}  // namespace asc_model
