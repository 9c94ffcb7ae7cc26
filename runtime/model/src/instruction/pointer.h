// Leads a kernel's pointer back to the tensor that starts there.
#pragma once

#include "instruction/instruction.h"
#include "machine/observer.h"

namespace asc_model {

// An address whose footprint is `claimed()`, so that the behaviour binds it.
struct Pointer {
    const Parameter& parameter;
    const void*& address;  // The kernel's own variable, if the catalog says that it is `updated`.
    DType dtype;

    void advance(int64_t bytes) const {
        address = reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(address) + bytes);
    }
};

// Whether it points into one of this core's own memories, and not into GM.
bool is_local(const Core&, const void* address);

// It has the bounds of the array or the buffer that the address lies in, or else of the memory.
LocalHandle tensor_at(const Instruction&, const void* address, Memory);
GlobalHandle global_at(const Instruction&, const void* address);

// Binds `bytes` in UB or GM, which start `offset` bytes after the address and are one element.
const Operand& bind_element(Instruction&, const Parameter&, const void* address, int64_t offset,
                            int64_t bytes);

// Tells the observers of a scalar store to GM before any other core can see it.
void announce_store(Core&, Sync::Step, const Operand& element);

// The kernel has taken this tensor's address, so its bytes bound the pointers into it.
void expose(Core&, const LocalHandle&);

}  // namespace asc_model
