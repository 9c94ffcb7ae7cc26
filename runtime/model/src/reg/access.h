// The bytes of UB that a load or a store of a register touches.
#pragma once

#include <vector>

#include "instruction/pointer.h"
#include "reg/unit.h"

namespace asc_model::reg {

// `bytes` of a register, from `first` on, that lie `offset` bytes after an address.
struct Piece {
    int64_t offset;
    int first;
    int bytes;
    const Register* source = nullptr;  // Of a store.
};

class Pieces {
public:
    // A piece that goes on from the last one is joined to it.
    void add(Piece next) {
        if (!list_.empty()) {
            Piece& last = list_.back();
            if (last.source == next.source && last.offset + last.bytes == next.offset &&
                last.first + last.bytes == next.first) {
                last.bytes += next.bytes;
                return;
            }
        }
        list_.push_back(next);
    }
    const std::vector<Piece>& list() const { return list_; }

private:
    std::vector<Piece> list_;
};

// Where an access starts, and what that must be a multiple of.
struct Place {
    const Pointer& pointer;
    int64_t offset;
    int64_t alignment;
};

// An index beyond every memory is as wrong as a greater one.
inline int64_t byte_offset(uint64_t index, int width) {
    return static_cast<int64_t>(std::min<uint64_t>(index, UINT32_MAX)) * width;
}

// It keeps the bounds of the buffer that the pointer is into, whatever the offset.
LocalHandle tensor_of(const Instruction&, const Place&);

// `holder` is the register that the bytes go to or come from. It has a say in their order.
const Operand& bind_pieces(Instruction&, const Place&, const LocalHandle&, const Pieces&,
                           const void* holder);
const Operand& bind_bytes(Instruction&, const Place&, const LocalHandle&, int64_t bytes,
                          const void* holder);

// Warns if the bit of an element that would be moved is undefined, or its index.
void require_defined(const Instruction&, ByteSet undefined, const char* what);

}  // namespace asc_model::reg
