// Keeps a kernel's fault until a wait reports it.
#pragma once

#include <functional>

#include "acl/acl.h"

namespace asc_model::acl {

// This thread's next wait fails, for whichever stream it is.
void fail_next_wait();

// If the work faults, the next wait for the stream fails too, on whichever thread it is.
aclError work_on(aclrtStream, const std::function<aclError()>& work);

// Null stands for the whole device.
aclError wait_for(aclrtStream);

}  // namespace asc_model::acl
