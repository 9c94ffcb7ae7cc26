// The results that wait in a Matmul's workspace until a vector core takes them.
#pragma once

#include "matmul/state.h"

namespace asc_model::matmul {

// The workspace, for results that wait there. Stops the kernel if there is none.
GlobalHandle start_caching(const Instruction&, State&, int64_t bytes);
// Waits for the cube core, and gives the next `bytes` of those.
GlobalHandle next_cached(const Instruction&, State&, int64_t bytes);
// Copies to UB on MTE2.
void fetch(const Instruction&, const State&, const LocalHandle& to, int position,
           const GlobalHandle& from, int64_t bytes);

}  // namespace asc_model::matmul
