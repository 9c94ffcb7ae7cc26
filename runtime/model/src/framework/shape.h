// The size of a ShapeInfo.
#pragma once

#include "instruction/instruction.h"

namespace asc_model::shape {

// Stops the kernel if its fields were given more dimensions than it has room for.
uint64_t size(Instruction&, const ShapeHandle&);

}  // namespace asc_model::shape
