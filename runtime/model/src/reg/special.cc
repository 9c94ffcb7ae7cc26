// The registers that hold offsets: AR, and those that follow loops.
#include "reg/special.h"

#include "reg/unit.h"

namespace asc_model::reg {

void clear_special(Instruction& instruction, AscendC::SpecialPurposeReg) {
    SqueezeCount::of(instruction) = {0, std::nullopt};
}

int64_t read_special(Instruction& instruction, AscendC::SpecialPurposeReg) {
    return SqueezeCount::of(instruction).read(instruction);
}

OffsetHandle offset(Instruction&, int64_t i, int64_t a, int64_t j, int64_t b, int64_t k, int64_t c,
                    int64_t l, int64_t d, DType dtype) {
    return {(i * a + j * b + k * c + l * d) * size_of(dtype)};
}

OffsetHandle offset(Instruction& instruction, int64_t i, int64_t a, int64_t j, int64_t b, int64_t k,
                    int64_t c, DType dtype) {
    return offset(instruction, i, a, j, b, k, c, 0, 0, dtype);
}

OffsetHandle offset(Instruction& instruction, int64_t i, int64_t a, int64_t j, int64_t b,
                    DType dtype) {
    return offset(instruction, i, a, j, b, 0, 0, dtype);
}

OffsetHandle offset(Instruction& instruction, int64_t i, int64_t a, DType dtype) {
    return offset(instruction, i, a, 0, 0, dtype);
}

}  // namespace asc_model::reg
