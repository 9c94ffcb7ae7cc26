// ACL's one device, its streams, and its error messages.
#include <utility>

#include "acl/status.h"
#include "asc_model/chip_table.h"

using namespace asc_model::acl;

namespace {

thread_local std::string recent_error;

aclError check_device(const char* function, int32_t device) {
    return guarded(function, [&] {
        require(device == 0, "the CPU model has one device, numbered 0.");
        return ACL_SUCCESS;
    });
}

// Every launch has ended when its call returns, so a stream has nothing to hold.
struct Stream {};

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

aclError aclrtCreateStream(aclrtStream* stream) {
    return guarded(__func__, [&] {
        require(stream, "stream is null.");
        *stream = new Stream;
        return ACL_SUCCESS;
    });
}

aclError aclrtDestroyStream(aclrtStream stream) {
    delete static_cast<Stream*>(stream);
    return ACL_SUCCESS;
}
