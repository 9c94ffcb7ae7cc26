// Dumps of the elements at an address.
#include "instruction/pointer.h"

namespace asc_model::dump {

void flat(Instruction&, const LocalHandle&, int64_t label, int64_t count, DType);
void flat(Instruction&, const GlobalHandle&, int64_t label, int64_t count, DType);

void anywhere(Instruction& instruction, const void* address, int64_t label, int64_t count,
              DType dtype) {
    if (!is_local(instruction.core, address))
        return flat(instruction, global_at(instruction, address), label, count, dtype);
    flat(instruction, tensor_at(instruction, address, Memory::UB), label, count, dtype);
}

void in_l1(Instruction& instruction, const void* address, int64_t label, int64_t count,
           DType dtype) {
    flat(instruction, tensor_at(instruction, address, Memory::L1), label, count, dtype);
}

void in_l0c(Instruction& instruction, const void* address, int64_t label, int64_t count,
            DType dtype) {
    flat(instruction, tensor_at(instruction, address, Memory::L0C), label, count, dtype);
}

}  // namespace asc_model::dump
