// ListTensorDesc and TensorDesc.
//
// A list is made of 64-bit words. The first is the offset in bytes of the tensors' addresses, which
// come last. Between them, each tensor has a word for its rank and a word for each dimension. The
// high half of a rank's word is the tensor's index, or in the first one perhaps their number. A
// list with no shapes has the rank 0, and the word 0xffffffff in place of them all.
#include <cstring>

#include "instruction/instruction.h"
#include "instruction/pointer.h"
#include "instruction/scalar.h"
#include "machine/core.h"

namespace asc_model::list {
namespace {

constexpr int64_t kWordBytes = 8;
constexpr int64_t kUnchecked = UINT32_MAX;

[[noreturn]] void refuse(const Instruction& instruction, const std::string& cause) {
    instruction.fail(Kind::Parameter, concat("is given no list of tensors: ", cause),
                     "Launch the kernel with a list of arrays for this argument.");
}

uint64_t word(const Instruction& instruction, const ListHandle& list, int64_t index) {
    if (list.words.region == kNone) refuse(instruction, "its address is null");
    const Region& region = instruction.core.launch.memory[list.words.region];
    const int64_t at = list.words.address + index * kWordBytes;
    if (index < 0 || !Range{0, region.bytes}.contains({at, at + kWordBytes}))
        refuse(instruction, concat("it leads outside its ", region.bytes, " bytes"));
    uint64_t value;
    std::memcpy(&value, region.host + at, sizeof value);
    return value;
}

void require_index(const Instruction& instruction, const ListHandle& list, int64_t index) {
    if (index < list.count) return;
    instruction.fail(
        Kind::OutOfBounds, concat("asks for tensor ", index, " of a list of ", list.count),
        concat("Give an index below ", instruction.spell({"GetSize()", "get_size()"}), "."));
}

}  // namespace

void open(Instruction& instruction, ListHandle& self, const void* address, int64_t length,
          int64_t count) {
    self.words = global_at(instruction, address);
    const int64_t offset = bounded_offset(static_cast<int64_t>(word(instruction, self, 0)));
    const uint64_t head = word(instruction, self, 1);
    self.addresses = offset / kWordBytes;
    self.rank = static_cast<uint32_t>(head);
    const int64_t stride = self.rank == 0 ? 2 : 1 + self.rank;
    self.count =
        head >> 32 ? head >> 32 : (word(instruction, self, self.addresses - stride) >> 32) + 1;
    const int64_t described = self.rank == 0 ? 1 : self.count;
    if (offset % kWordBytes != 0 || (self.addresses - 1) % stride != 0 ||
        (self.addresses - 1) / stride != described)
        refuse(instruction, "its shapes do not end where its addresses start");
    word(instruction, self, self.addresses + self.count - 1);

    const int64_t bytes = offset + self.count * kWordBytes;
    if (length != kUnchecked && count != kUnchecked && (count != self.count || length != bytes)) {
        instruction.fail(Kind::Parameter,
                         concat("expects ", count, " tensors in ", length,
                                " bytes, but the list has ", self.count, " in ", bytes),
                         "Correct the two numbers, or leave them out.");
    }
}

int64_t size(Instruction&, const ListHandle& self) { return self.count; }

const void* address_at(Instruction& instruction, const ListHandle& self, int64_t index) {
    require_index(instruction, self, index);
    return reinterpret_cast<const void*>(word(instruction, self, self.addresses + index));
}

void describe(Instruction& instruction, const ListHandle& self, ListEntryHandle& entry,
              int64_t index) {
    require_index(instruction, self, index);
    if (self.rank == 0) {
        instruction.fail(Kind::Parameter, "is called on a list that has no shapes",
                         concat("Use ", instruction.spell({"GetDataPtr", "get_data_ptr"}), "."));
    }
    if (!entry.shape) {
        instruction.fail(Kind::Parameter, "is given a description with nowhere to keep a shape",
                         concat("Call ", instruction.spell({"SetShapeAddr", "set_shape_addr"}),
                                " for it first."));
    }
    // Only a Python kernel's array is known to have this much room, and no more.
    if (instruction.core.launch.python && self.rank > ShapeHandle::kMaxRank) {
        instruction.fail(Kind::Parameter,
                         concat("finds ", self.rank, " dimensions, but a shape has room for ",
                                ShapeHandle::kMaxRank),
                         "Reshape the arrays.");
    }
    entry.rank = self.rank;
    entry.index = index;
    entry.address = word(instruction, self, self.addresses + index);
    for (int64_t i = 0; i < self.rank; ++i)
        entry.shape[i] = word(instruction, self, 2 + index * (1 + self.rank) + i);
}

void keep_shape_in(Instruction&, ListEntryHandle& self, uint64_t* array) { self.shape = array; }

uint64_t rank(Instruction&, ListEntryHandle& self) { return self.rank; }

uint64_t index_of(Instruction&, ListEntryHandle& self) { return self.index; }

uint64_t extent(Instruction& instruction, ListEntryHandle& self, int64_t dimension) {
    if (dimension >= self.rank || !self.shape) {
        instruction.fail(
            Kind::OutOfBounds,
            concat("asks for dimension ", dimension, " of a shape that has ", self.rank),
            concat("Call ", instruction.spell({"GetDesc", "get_desc"}), " first, and stay below ",
                   instruction.spell({"GetDim()", "get_dim()"}), "."));
    }
    return self.shape[dimension];
}

const void* address_of(Instruction&, ListEntryHandle& self) {
    return reinterpret_cast<const void*>(self.address);
}

GlobalHandle tensor_of(Instruction& instruction, ListEntryHandle& self, DType dtype) {
    GlobalHandle tensor = instruction.core.launch.memory.resolve(self.address);
    // CANN gives the tensor its bytes as its number of elements, and counts them in 32 bits.
    auto elements = static_cast<uint32_t>(size_of(dtype));
    for (int64_t i = 0; i < self.rank; ++i) elements *= extent(instruction, self, i);
    tensor.size = bytes_of(dtype, elements);
    return tensor;
}

}  // namespace asc_model::list
