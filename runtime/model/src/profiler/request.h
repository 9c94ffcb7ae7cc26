// Where a launch meets the profiler.
#pragma once

#include "machine/launch.h"

namespace asc_model::profiler {

// Whether this thread has called `aclmodelStartProfiling`.
bool is_requested();

// Runs the launch, and keeps its estimate for `aclmodelStopProfiling`.
Outcome run_and_estimate(Launch&);

}  // namespace asc_model::profiler
