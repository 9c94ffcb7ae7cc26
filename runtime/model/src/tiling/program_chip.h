// The chip that a host program finds when it asks which one it runs on.
#pragma once

#include <atomic>

#include "asc_model/chip_table.h"

namespace asc_model {

// What asc-cc built the program for.
inline std::atomic<const Chip*> program_chip = &kDefaultChip;

}  // namespace asc_model
