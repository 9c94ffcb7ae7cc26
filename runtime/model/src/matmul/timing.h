// Tells the profiler, if there is one, which tiles the chip would compute and store.
#pragma once

#include "matmul/blocks.h"
#include "profiler/recorder.h"

namespace asc_model::matmul {

// `is_first` says that the operands may have changed since the last tile.
void time_product(const Instruction&, const State&, const Factors&, const Block& tile,
                  bool accumulates, bool is_first);

void time_store(const Instruction&, const State&, const Block& tile, const Target&);

// Both, for each tile of the share. The products are added up.
void time_share(const Instruction&, const State&, const std::vector<Factors>&, const Target&);

}  // namespace asc_model::matmul
