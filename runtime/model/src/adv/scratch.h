// The scratch space of a high-level call. Generated code takes it, as the catalog's `scratch` says.
#pragma once

#include "adv/scratch_rules.h"
#include "instruction/instruction.h"

namespace asc_model::scratch {

// What a rule is told of a call. `dtype` is its first type variable.
Of of(const Instruction&, DType dtype = DType::UInt8);

// Stops the kernel if the tensor is too small. CANN shares all of it among its temporaries, however
// few bytes they need, so all of it counts as written, and as undefined afterwards.
void take(Instruction&, const Need&, const Parameter&, const LocalHandle&);

// The same, with the UB that the TPipe has not handed out.
void take_hidden(Instruction&, const Need&);

}  // namespace asc_model::scratch
