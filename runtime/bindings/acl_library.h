// An ACL library that was loaded by its path: the CPU model's, or any with the same functions.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

#include "acl/acl_model.h"

namespace asc_bindings {

// It is never unloaded, since its threads outlive the interpreter.
class AclLibrary {
    void* handle_;

    template <typename Function>
    Function find(const char* name) const {
        void* const symbol = dlsym(handle_, name);
        if (!symbol) throw std::runtime_error(std::string("the ACL library lacks ") + name);
        return reinterpret_cast<Function>(symbol);
    }

    static void* open(const std::string& path) {
        void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (!handle) throw std::runtime_error(dlerror());
        return handle;
    }

public:
    explicit AclLibrary(const std::string& path) : handle_(open(path)) {}

#define ASC_ACL_FUNCTION(name) const decltype(&::name) name = find<decltype(&::name)>(#name)
    ASC_ACL_FUNCTION(aclGetRecentErrMsg);
    ASC_ACL_FUNCTION(aclrtSynchronizeStream);
    ASC_ACL_FUNCTION(aclrtBinaryLoadFromData);
    ASC_ACL_FUNCTION(aclrtBinaryGetFunction);
    ASC_ACL_FUNCTION(aclrtBinaryUnLoad);
    ASC_ACL_FUNCTION(aclrtLaunchKernelWithHostArgs);
    ASC_ACL_FUNCTION(aclmodelPrepareLaunch);
    ASC_ACL_FUNCTION(aclmodelRegisterHostArray);
    ASC_ACL_FUNCTION(aclmodelGetReport);
#undef ASC_ACL_FUNCTION

    // Throws what Python sees as a MemoryError, a ValueError or a RuntimeError.
    void check(aclError status) const {
        if (status == ACL_SUCCESS) return;
        const char* const cause = aclGetRecentErrMsg();
        const std::string message = cause ? cause : "ACL error " + std::to_string(status);
        if (status == ACL_ERROR_BAD_ALLOC) throw std::bad_alloc();
        if (status == ACL_ERROR_RT_AICORE_EXCEPTION) throw std::runtime_error(message);
        throw std::invalid_argument(message);
    }
};

}  // namespace asc_bindings
