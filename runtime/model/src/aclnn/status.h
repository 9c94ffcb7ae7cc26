// How the aclnn functions fail.
#pragma once

#include "acl/status.h"
#include "aclnn/acl_meta.h"
#include "machine/text.h"

namespace asc_model::aclnn {

struct Failure : std::runtime_error {
    Failure(aclnnStatus code, const std::string& message) : runtime_error(message), code(code) {}
    aclnnStatus code;
};

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    throw Failure(ACLNN_ERR_PARAM_INVALID, concat(parts...));
}

template <typename T>
T& given(T* pointer, const std::string& name) {
    if (!pointer) throw Failure(ACLNN_ERR_PARAM_NULLPTR, name + " is NULL. Pass one.");
    return *pointer;
}

// Runs the body of a function, from which no exception may escape.
template <typename Body>
aclnnStatus guarded(const std::string& function, Body&& body) noexcept {
    try {
        body();
        return ACLNN_SUCCESS;
    } catch (const Failure& failure) {
        return acl::refuse(failure.code, function + ": " + failure.what());
    } catch (const std::exception& error) {
        return acl::refuse(ACLNN_ERR_RUNTIME_ERROR, function + ": " + error.what());
    }
}

// Throws what an ACL call has failed with.
inline void check(aclError status) {
    if (status == ACL_SUCCESS) return;
    const char* const message = aclGetRecentErrMsg();
    throw Failure(ACLNN_ERR_RUNTIME_ERROR, message ? message : "a call of ACL has failed.");
}

}  // namespace asc_model::aclnn
