// The calls by which the CPU model estimates how long a launch would take on the chip.
#pragma once

#include "acl/acl.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// Has this thread's launches recorded and replayed. `rates` has a line for each number under an
// architecture's `rates` in socs.yaml, such as "paths.L0A.0 256". The timeline keeps the first
// instructions of each core, and at most `maxSpans` in all.
aclError aclmodelStartProfiling(const char* rates, size_t maxSpans);

// Gives the estimate of the last launch as JSON, or null if none ran to its end. The text lasts
// until this thread profiles again.
aclError aclmodelStopProfiling(const char** estimate);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
