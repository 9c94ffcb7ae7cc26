// What every copy is made of: a path between two memories, and runs of bytes that take it.
#pragma once

#include "instruction/instruction.h"
#include "instruction/nest.h"
#include "machine/core.h"

namespace asc_model::copy {

// Gives the instruction the pipe that joins the operands' memories, or stops the kernel.
void take_route(Instruction&, const Operand& dst, const Operand& src);

// Offsets count from an operand's first element. A store obeys the atomic mode.
void load(Core&, const Operand& src, Range bytes, std::byte* to);
void store(Core&, const Operand& dst, Range bytes, const std::byte* from);
void transfer(Core&, const Operand& dst, int64_t to, const Operand& src, int64_t from,
              int64_t bytes);

// Whether a vector core writes L1, which lies in its block's cube core.
inline bool is_for_cube_core(const Instruction& instruction, const Operand& dst) {
    return dst.memory == Memory::L1 && instruction.pipe == Pipe::MTE3 &&
           instruction.core.chip.architecture->split_cores;
}
// Sends that core the runs that the instruction has written to this core's stand-in for L1.
void hand_over(Instruction&, const Operand& dst, const Nest& runs);

// Copies each row of one footprint to the same row of the other.
void rows(Instruction&, const Operand& dst, const Operand& src);

}  // namespace asc_model::copy
