// The words of the catalog's `lanes` and `footprints` that only the vector families use.
#pragma once

#include "asc_model/api_types.h"
#include "instruction/footprint.h"

namespace asc_model {

namespace lanes {

// Those of a comparison. Before the 950, it ignores the mask and covers whole repeats only.
Lanes compared(Instruction&, DType, int64_t count);
Lanes compared(Instruction&, DType, uint64_t mask, int64_t repeats, bool set_mask);
Lanes compared(Instruction&, DType, const uint64_t* mask, int64_t repeats, bool set_mask);

}  // namespace lanes

namespace footprint {

// One element for each block of the lanes, with no gap.
Footprint per_block(Of);
// One element for each lane, with no gap, whose width does not bear on the lanes of a repeat.
Footprint per_lane(Of);

// As `contiguous`, or else just the first element.
inline Footprint lanes_or_first(Of of, bool by_lanes) {
    return by_lanes ? contiguous(of) : element(of, 0);
}

// The results of reductions. A stride is in units of one repeat's results.
Footprint pair_results(Of, int64_t stride);
Footprint block_results(Of, int64_t stride);
Footprint repeat_extremes(Of, AscendC::ReduceOrder, int64_t stride);
Footprint repeat_results(Of, AscendC::ReduceType, AscendC::ReduceOrder, int64_t stride);
// The working space of reductions over a whole tensor.
Footprint sum_scratch(Of, bool by_count);
Footprint extreme_scratch(Of, bool with_index);

// The bits that a selection takes.
Footprint selection(Of, AscendC::SELMODE);
// The image of the compare register.
Footprint compare_register(Of);

// As `contiguous` and `strided`, except that 16 results of 8 bits take up a whole block.
Footprint dequantized(Of);
Footprint dequantized(Of, int64_t block_stride, int64_t repeat_stride);

// As `strided`, except that in count mode the lanes are those of each of `repeats` rows.
Footprint copied(Of, int64_t block_stride, int64_t repeat_stride, int64_t repeats);
// Either side of a transpose, and its working space for elements of `width` bytes.
Footprint transposed(Of, const AscendC::TransposeParamsExt&);
Footprint transpose_scratch(Of, const AscendC::TransposeParamsExt&, int64_t width);
// The working space of an interpolation that gathers `repeats` repeats.
Footprint interpolation_scratch(Of, int64_t repeats);

// The operands of sorts, which the chip's layout of records decides.
Footprint scores(Of, int64_t repeats);
Footprint records(Of, int64_t repeats);
Footprint concatenated(Of, int64_t repeats);
Footprint sort_scratch(Of, int64_t repeats, bool full);
Footprint proposal_field(Of, int64_t repeats, int64_t field);

}  // namespace footprint
}  // namespace asc_model
