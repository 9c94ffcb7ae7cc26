// The footprint words of the copies whose shape a struct or a memory decides.
#pragma once

#include "asc_model/api_types.h"
#include "instruction/footprint.h"

namespace asc_model::footprint {

// A copy between a core's memories counts in units that its destination decides.
Footprint whole_blocks(Of, int64_t count, const LocalHandle& dst);
Footprint bursts_read(Of, const AscendC::DataCopyParams&, const LocalHandle& dst);
Footprint bursts_written(Of, const AscendC::DataCopyParams&, const LocalHandle& dst);
// The same, where the elements were of a narrower type in the source.
Footprint bursts_written(Of, const AscendC::DataCopyParams&, const LocalHandle& dst, DType source);

// In the compact mode, each row follows the last, and only the end is filled up to a whole block.
Footprint block_rows(Of, int64_t count, int64_t bytes, int64_t gap, AscendC::PaddingMode);
Footprint padded_rows(Of, int64_t count, int64_t bytes, int64_t gap, int64_t padding,
                      AscendC::PaddingMode);

// The two sides of a change of layout.
Footprint nd_rows(Of, const AscendC::Nd2NzParams&);
Footprint nz_strips(Of, const AscendC::Nd2NzParams&, const LocalHandle& dst, bool narrow = false);
Footprint nd_rows(Of, const AscendC::Dn2NzParams&);
Footprint nz_strips(Of, const AscendC::Dn2NzParams&, const LocalHandle& dst, bool narrow);
Footprint nz_strips(Of, const AscendC::Nz2NdParamsFull&);
Footprint nd_rows(Of, const AscendC::Nz2NdParamsFull&);

}  // namespace asc_model::footprint
