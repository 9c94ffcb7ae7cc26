// What every copy is made of: a path between two memories, and runs of bytes that take it.
#pragma once

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::copy {

// Gives the instruction the pipe that joins the operands' memories, or stops the kernel.
void take_route(Instruction&, const Operand& dst, const Operand& src);

// Offsets count from an operand's first element. A store obeys the atomic mode.
void load(Core&, const Operand& src, Range bytes, std::byte* to);
void store(Core&, const Operand& dst, Range bytes, const std::byte* from);
void transfer(Core&, const Operand& dst, int64_t to, const Operand& src, int64_t from,
              int64_t bytes);

// Copies each row of one footprint to the same row of the other.
void rows(Instruction&, const Operand& dst, const Operand& src);

}  // namespace asc_model::copy
