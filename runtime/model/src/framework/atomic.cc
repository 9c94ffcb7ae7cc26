// The register that makes copies to global memory atomic.
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::atomic {
namespace {

void enable(Instruction& instruction, AtomicOp op, DType dtype) {
    Registers& registers = instruction.core.registers;
    registers.atomic = op;
    registers.atomic_type = dtype;
    registers.atomic_site = instruction.site;
}

}  // namespace

void add(Instruction& instruction, DType dtype) { enable(instruction, AtomicOp::Add, dtype); }
void max(Instruction& instruction, DType dtype) { enable(instruction, AtomicOp::Max, dtype); }
void min(Instruction& instruction, DType dtype) { enable(instruction, AtomicOp::Min, dtype); }

void set_type(Instruction& instruction, DType dtype) {
    instruction.core.registers.atomic_type = dtype;
}

void disable(Instruction& instruction) { instruction.core.registers.atomic = AtomicOp::None; }

}  // namespace asc_model::atomic
