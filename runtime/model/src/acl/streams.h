// How work is given to a stream.
#pragma once

#include <functional>
#include <string>

#include "acl/acl.h"

namespace asc_model::acl {

// Makes the device's own context, which is never destroyed, this thread's current one.
aclError enter_default_context();

// Throws std::invalid_argument unless the stream exists, or is null for the default one.
bool is_captured(aclrtStream);

// Does the work now, or keeps it for the graph that is capturing the stream.
aclError submit(aclrtStream, std::string name, std::function<aclError()> work);

}  // namespace asc_model::acl
