// How the ACL functions fail.
#pragma once

#include <new>
#include <stdexcept>
#include <string>

#include "acl/acl.h"

namespace asc_model::acl {

// Keeps the message for `aclGetRecentErrMsg`, and returns the code.
aclError refuse(aclError code, std::string message);

// Runs the body of an ACL function, from which no exception may escape. It throws
// std::invalid_argument for a bad argument.
template <typename Body>
aclError guarded(const char* function, Body&& body) noexcept {
    try {
        return body();
    } catch (const std::bad_alloc&) {
        return refuse(ACL_ERROR_BAD_ALLOC, std::string(function) + ": the host is out of memory.");
    } catch (const std::exception& error) {
        return refuse(ACL_ERROR_INVALID_PARAM, std::string(function) + ": " + error.what());
    }
}

inline void require(bool condition, const char* otherwise) {
    if (!condition) throw std::invalid_argument(otherwise);
}

}  // namespace asc_model::acl
