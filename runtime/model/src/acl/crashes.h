// Says why a process dies, where a kernel's raw pointer is the cause.
#pragma once

#include "asc_model/site.h"

namespace asc_model {

// From now on a segmentation fault on a core is put down to the kernel at this place. The process
// then dies as it would have, through any handler that it had before.
void explain_crashes(Site kernel);

}  // namespace asc_model
