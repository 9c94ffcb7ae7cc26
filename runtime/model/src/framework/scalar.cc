// The scalar unit's conversions.
#include "instruction/instruction.h"

namespace asc_model::scalar {

float to_float(Instruction&, bfloat16_t value) { return value; }
bfloat16_t to_bfloat16(Instruction&, float value) { return value; }

}  // namespace asc_model::scalar
