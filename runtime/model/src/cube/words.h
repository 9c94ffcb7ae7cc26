// The footprint words of the loads of whole fractals.
#pragma once

#include "asc_model/api_types.h"
#include "instruction/footprint.h"

namespace asc_model::footprint {

Footprint fractals_read(Of, const AscendC::LoadData2DParams&);
Footprint fractals_written(Of, const AscendC::LoadData2DParams&);
// `count` items of `bytes` each, from the item `first` on.
Footprint adjoining(Of, int64_t first, int64_t count, int64_t bytes);

}  // namespace asc_model::footprint
