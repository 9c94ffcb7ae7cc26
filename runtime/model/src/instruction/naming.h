// How reports speak of tensors and of bytes.
#pragma once

#include <string>

#include "instruction/instruction.h"
#include "machine/launch.h"

namespace asc_model {

// The author's name for an argument of a call, or else the parameter's, in backticks.
std::string name_argument(const Launch&, Site, const Api&, const Parameter&);

// Such as "the argument `x`".
std::string name_region(const Region&);

// Such as "`x_local` (bytes 0 to 255 of UB)".
std::string describe_bytes(const std::string& tensor, Memory, const Region*, Range bytes);

}  // namespace asc_model
