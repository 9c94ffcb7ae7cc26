// Where a position lies, and which pipes an event names.
#pragma once

#include <optional>

#include "asc_model/api_names.h"
#include "instruction/instruction.h"

namespace asc_model {

// Stops the kernel if the position lies in none of the model's memories.
Memory memory_of(const Instruction&, AscendC::TPosition);
// The same, for a position that must be one of the core's own.
Memory local_memory_of(const Instruction&, AscendC::TPosition);

PipePair pipes_of(AscendC::HardEvent);
std::optional<AscendC::HardEvent> event_between(Pipe from, Pipe to);
// Nothing for PIPE_ALL and the reserved ones.
std::optional<Pipe> pipe_of(pipe_t);

// The calls that make `to` wait for `from`, in the kernel's layer and language.
std::string spell_ordering(const Core&, Pipe from, Pipe to);

}  // namespace asc_model
