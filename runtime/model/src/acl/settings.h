// The model's environment variables. A bad value throws std::invalid_argument.
#pragma once

namespace asc_model::acl {

enum class CheckLevel { Off, Warn, Error };

// ASC_CHECK.
CheckLevel check_level();

// ASC_NUM_THREADS, or else the processors that the process may use.
int thread_count();

}  // namespace asc_model::acl
