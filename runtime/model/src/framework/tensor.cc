// Local and global tensors: making views, and reading and writing single elements.
#include <algorithm>

#include "framework/positions.h"
#include "instruction/pointer.h"
#include "instruction/scalar.h"
#include "machine/core.h"
#include "machine/reach.h"
#include "profiler/recorder.h"

namespace asc_model::tensor {
namespace {

// An offset that is negative in the author's type has wrapped round in an unsigned one.
int64_t bytes_at(DType dtype, uint64_t elements) {
    return bytes_of(dtype, bounded_offset(static_cast<int64_t>(elements)));
}

template <typename Handle>
Handle advanced(Handle tensor, int64_t bytes) {
    tensor.address = bounded_offset(tensor.address + bytes);
    tensor.size = std::max<int64_t>(tensor.size - bytes, 0);
    return tensor;
}

void require_scalar_reach(const Instruction& instruction, const Operand& element) {
    if (element.memory == Memory::UB || element.memory == Memory::GM) return;
    instruction.fail(Kind::Parameter,
                     concat("is called on ", instruction.name_of(*element.parameter), " in ",
                            element.memory, ", which the scalar unit cannot reach"),
                     "Copy the data to UB first.");
}

}  // namespace

void place(Instruction& instruction, LocalHandle& self, AscendC::TPosition position,
           int64_t address, int64_t count, DType dtype) {
    const Memory memory = local_memory_of(instruction, position);
    const int64_t size = bytes_of(dtype, count);
    const int64_t capacity = reach_of(instruction.core.chip, memory);
    if (address + size > capacity) {
        instruction.fail(Kind::Capacity,
                         concat("needs bytes ", address, " to ", address + size - 1, " of ", memory,
                                ", which has ", capacity),
                         "Use smaller tiles.");
    }
    self = {};
    self.address = self.begin = address;
    self.end = address + round_up(size, kBlockBytes);
    self.size = size;
    self.position = static_cast<int8_t>(position);
    self.memory = static_cast<int8_t>(memory);
}

void point_at(Instruction& instruction, GlobalHandle& self, const void* address) {
    const ShapeHandle* const shape = self.shape;
    self = global_at(instruction, address);
    self.shape = shape;
}

void point_at(Instruction& instruction, GlobalHandle& self, const void* address, uint64_t count,
              DType dtype) {
    point_at(instruction, self, address);
    self.size = bytes_at(dtype, count);
}

LocalHandle advance(Instruction&, const LocalHandle& self, int64_t offset, DType dtype) {
    return advanced(self, bytes_of(dtype, offset));
}

GlobalHandle advance(Instruction&, const GlobalHandle& self, uint64_t offset, DType dtype) {
    return advanced(self, bytes_at(dtype, offset));
}

LocalHandle reinterpret(Instruction&, const LocalHandle& self) { return self; }
GlobalHandle reinterpret(Instruction&, const GlobalHandle& self) { return self; }

void point_into(Instruction&, LocalHandle& self, LocalHandle& source, int64_t offset, DType dtype) {
    const ShapeHandle* const shape = self.shape;
    self = source;  // Its size stays the whole source's, as on the chip.
    self.address = bounded_offset(self.address + bytes_of(dtype, offset));
    self.shape = shape;
}

uint64_t address(Instruction& instruction, const LocalHandle& self) {
    expose(instruction.core, self);
    return self.address;
}

uint64_t address(Instruction& instruction, const LocalHandle& self, int64_t offset, DType dtype) {
    return address(instruction, self) + bytes_of(dtype, offset);
}

const void* address(Instruction& instruction, const GlobalHandle& self) {
    if (self.region == kNone) return nullptr;
    const Region& region = instruction.core.launch.memory[self.region];
    return reinterpret_cast<const void*>(region.device + self.address);
}

const void* address(Instruction& instruction, const GlobalHandle& self, uint64_t offset,
                    DType dtype) {
    return address(instruction, advanced(self, bytes_at(dtype, offset)));
}

// No result depends on the L2 cache. Only the profiler has one.
void hint_cache(Instruction& instruction, GlobalHandle& self, AscendC::CacheMode mode) {
    if (auto* const recorder = profiler::Recorder::of(instruction.core))
        recorder->set_bypass(self.region, mode == AscendC::CacheMode::CACHE_MODE_DISABLE);
}

int64_t size(Instruction&, const LocalHandle& self, DType dtype) {
    return self.size * 8 / bits_of(dtype);
}
uint64_t size(Instruction&, const GlobalHandle& self, DType dtype) {
    return self.size * 8 / bits_of(dtype);
}

int64_t length(Instruction&, const LocalHandle& self) { return self.size; }

void set_length(Instruction&, LocalHandle& self, int64_t bytes) {
    self.size = bytes;
    // A tensor from a buffer keeps that buffer's bounds.
    if (self.buffer == kNone) self.end = self.address + round_up(self.size, kBlockBytes);
}

void resize(Instruction& instruction, LocalHandle& self, int64_t count, DType dtype) {
    set_length(instruction, self, bytes_of(dtype, count));
}

int64_t position(Instruction&, const LocalHandle& self) {
    return self.position == kNone ? static_cast<int64_t>(AscendC::TPosition::MAX) : self.position;
}

Scalar load(Instruction& instruction, const Operand& element) {
    require_scalar_reach(instruction, element);
    Scalar value;
    value.dtype = element.dtype;
    element.read(element.footprint.rows.row(0), reinterpret_cast<std::byte*>(&value.bits));
    if (value.dtype == DType::Bool) value.bits = value.bits != 0;
    return value;
}

void store(Instruction& instruction, const Operand& element, Scalar value) {
    require_scalar_reach(instruction, element);
    if (element.region) announce_store(instruction.core, Sync::Step::Store, element);
    element.write(element.footprint.rows.row(0), reinterpret_cast<const std::byte*>(&value.bits));
}

}  // namespace asc_model::tensor
