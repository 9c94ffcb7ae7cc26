// Finds two threads of a block that reach one element with no barrier between them.
#pragma once

#include "instruction/instruction.h"

namespace asc_model::simt {

// `written` is the new value, if the access is a plain write.
void check_for_race(const Instruction&, const Operand& element, const void* written);

}  // namespace asc_model::simt
