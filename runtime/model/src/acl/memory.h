// The memory that `aclrtMalloc` has handed out.
#pragma once

#include "machine/global_memory.h"

namespace asc_model::acl {

// Lets a launch reach every allocation.
void add_allocations(GlobalMemory&);

}  // namespace asc_model::acl
