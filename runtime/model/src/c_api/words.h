// The words that only the C layer's `lanes` and `footprints` use.
#pragma once

#include "instruction/footprint.h"
#include "instruction/lanes.h"

namespace asc_model {
namespace lanes {

// The first `count` elements. Unlike the C++ layer, it leaves the count in the mask register.
Lanes leading(Instruction&, DType widest, int64_t count);
// The lanes that the mask registers have.
Lanes under_mask(Instruction&, DType widest, int64_t repeats);

}  // namespace lanes

namespace footprint {

// As many whole blocks as `bytes` fill.
Footprint blocks_in(Of, int64_t bytes);

// The 950's bursts: `count` of `bytes` each, whose starts are `stride` bytes apart. In UB each
// starts a block, unless the stride is their length.
Footprint spaced_in_gm(Of, int64_t count, int64_t bytes, int64_t stride);
Footprint spaced_from_ub(Of, int64_t count, int64_t bytes, int64_t stride);
Footprint spaced_to_ub(Of, int64_t count, int64_t bytes, int64_t stride, int64_t padding);

}  // namespace footprint
}  // namespace asc_model
