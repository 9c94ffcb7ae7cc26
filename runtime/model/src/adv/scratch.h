// The scratch space of a high-level call. Generated code takes it, as the catalog's `scratch` says.
#pragma once

#include "adv/scratch_rules.h"
#include "instruction/instruction.h"

namespace asc_model {

inline int64_t elements_in(const LocalHandle& tensor, DType dtype) {
    return tensor.size * 8 / bits_of(dtype);
}

}  // namespace asc_model

namespace asc_model::scratch {

// What a rule is told of a call. `dtype` is its first type variable.
Of of(const Instruction&, DType dtype = DType::UInt8);

// Scratch space is in UB, so a call that needs it is one for a vector core.
inline LocalHandle somewhere() {
    LocalHandle tensor;
    tensor.memory = index(Memory::UB);
    return tensor;
}

// Stops the kernel if the tensor is too small. CANN shares all of it among its temporaries, however
// few bytes they need, so all of it counts as written, and as undefined afterwards.
void take(Instruction&, const Need&, const Parameter&, const LocalHandle&);

// The same, with the UB that the TPipe has not handed out.
void take_hidden(Instruction&, const Need&);

}  // namespace asc_model::scratch
