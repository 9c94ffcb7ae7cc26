// LocalMemAllocator: tensors one after another.
#include "framework/positions.h"

namespace asc_model {

namespace tensor {
void place(Instruction&, LocalHandle&, AscendC::TPosition, int64_t address, int64_t count, DType);
}

namespace allocator {
namespace {

using AscendC::Hardware;
using AscendC::TPosition;

TPosition usual_position(const Instruction& instruction, Hardware memory) {
    switch (memory) {
        case Hardware::UB:
            return TPosition::VECCALC;
        case Hardware::L1:
            return TPosition::A1;
        case Hardware::L0A:
            return TPosition::A2;
        case Hardware::L0B:
            return TPosition::B2;
        case Hardware::L0C:
            return TPosition::CO1;
        case Hardware::BIAS:
            return TPosition::C2;
        case Hardware::FIXBUF:
            return TPosition::C2PIPE2GM;
        default:
            instruction.fail(Kind::Parameter, concat("is called on an allocator of ", memory),
                             "Give the allocator one of a core's own memories, such as UB.");
    }
}

}  // namespace

int64_t next(Instruction&, AllocatorHandle& self) { return self.next; }

LocalHandle take(Instruction& instruction, AllocatorHandle& self, int64_t count, DType dtype,
                 TPosition position) {
    const TPosition usual = usual_position(instruction, self.memory);
    if (memory_of(instruction, position) != memory_of(instruction, usual)) {
        instruction.fail(
            Kind::Parameter,
            concat("is given the position ", position, ", which is not in ", self.memory),
            concat("Give a position in the allocator's memory, such as ", usual, "."));
    }
    LocalHandle tensor;
    tensor::place(instruction, tensor, position, self.next, count, dtype);
    self.next += tensor.size;
    return tensor;
}

LocalHandle take(Instruction& instruction, AllocatorHandle& self, int64_t count, DType dtype) {
    return take(instruction, self, count, dtype, usual_position(instruction, self.memory));
}

}  // namespace allocator
}  // namespace asc_model
