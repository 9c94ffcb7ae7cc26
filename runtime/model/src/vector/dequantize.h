// The conversion that Cast shares with the dequantizing instructions.
#pragma once

#include "instruction/instruction.h"

namespace asc_model::vector {

// From int32 to float16, by way of a float32 product with the scale of SetDeqScale.
void dequantize_to_half(Instruction&, const Lanes&, const Operand& dst, const Operand& src);

}  // namespace asc_model::vector
