// The flags by which a product and the Fixpipe hand each fractal of L0C to each other.
#pragma once

#include "instruction/instruction.h"

namespace asc_model::cube {

// `mode` is the instruction's unitFlag. Each orders the two pipes, or stops a kernel that hangs.
void await_free_fractals(Instruction&, const Operand& result, int64_t mode);
void await_ready_fractals(Instruction&, const Operand& result, const std::vector<Range>& bytes,
                          int64_t mode);

}  // namespace asc_model::cube
