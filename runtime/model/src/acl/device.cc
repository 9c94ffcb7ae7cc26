// ACL's one device, and its error messages.
#include <utility>

#include "acl/acl_model.h"
#include "acl/status.h"
#include "asc_model/chip_table.h"
#include "simd/level.h"

using namespace asc_model::acl;

namespace {

thread_local std::string recent_error;

aclError check_device(const char* function, int32_t device) {
    return guarded(function, [&] {
        require(device == 0, "the CPU model has one device, numbered 0.");
        return ACL_SUCCESS;
    });
}

}  // namespace

aclError asc_model::acl::refuse(aclError code, std::string message) {
    recent_error = std::move(message);
    return code;
}

const char* aclGetRecentErrMsg() {
    thread_local std::string message;
    message = std::exchange(recent_error, {});
    return message.empty() ? nullptr : message.c_str();
}

aclError aclInit(const char*) { return ACL_SUCCESS; }
aclError aclFinalize() { return ACL_SUCCESS; }

aclError aclrtGetDeviceCount(uint32_t* count) {
    return guarded(__func__, [&] {
        require(count, "count is null.");
        *count = 1;
        return ACL_SUCCESS;
    });
}

aclError aclrtSetDevice(int32_t deviceId) { return check_device(__func__, deviceId); }
aclError aclrtResetDevice(int32_t deviceId) { return check_device(__func__, deviceId); }

const char* aclrtGetSocName() { return asc_model::kDefaultChip.name; }

const char* aclmodelGetSimdLevel() {
    const char* name = nullptr;
    guarded(__func__, [&] {
        name = name_of(asc_model::simd::asked_level());
        return ACL_SUCCESS;
    });
    return name;
}
