// ACL's one device, and its error messages.
#include <utility>

#include "acl/acl_model.h"
#include "acl/status.h"
#include "acl/streams.h"
#include "asc_model/chevrons.h"
#include "asc_model/float16.h"
#include "machine/chip.h"
#include "simd/level.h"
#include "tiling/program_chip.h"

using namespace asc_model::acl;

namespace {

thread_local std::string recent_error;
thread_local aclError last_status = ACL_SUCCESS;

aclError check_device(const char* function, int32_t device) {
    return guarded(function, [&] {
        require(device == 0, "the CPU model has one device, numbered 0.");
        return ACL_SUCCESS;
    });
}

}  // namespace

aclError asc_model::acl::refuse(aclError code, std::string message) {
    recent_error = std::move(message);
    return last_status = code;
}

const char* aclGetRecentErrMsg() {
    thread_local std::string message;
    message = std::exchange(recent_error, {});
    return message.empty() ? nullptr : message.c_str();
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel) { return last_status; }
aclError aclrtGetLastError(aclrtLastErrLevel) { return std::exchange(last_status, ACL_SUCCESS); }

float aclFloat16ToFloat(aclFloat16 value) { return asc_model::half_value(value); }
aclFloat16 aclFloatToFloat16(float value) { return asc_model::half_bits(value); }

aclError aclInit(const char*) { return ACL_SUCCESS; }
aclError aclFinalize() { return ACL_SUCCESS; }

aclError aclrtGetDeviceCount(uint32_t* count) {
    return guarded(__func__, [&] {
        require(count, "count is null.");
        *count = 1;
        return ACL_SUCCESS;
    });
}

aclError aclrtSetDevice(int32_t deviceId) {
    if (const aclError status = check_device(__func__, deviceId)) return status;
    return enter_default_context();
}

aclError aclrtResetDevice(int32_t deviceId) { return check_device(__func__, deviceId); }

aclError aclrtGetDevice(int32_t* deviceId) {
    return guarded(__func__, [&] {
        require(deviceId, "deviceId is null.");
        *deviceId = 0;
        return ACL_SUCCESS;
    });
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
    if (const aclError status = check_device(__func__, static_cast<int32_t>(deviceId)))
        return status;
    return guarded(__func__, [&] {
        const bool vector = attr == ACL_DEV_ATTR_VECTOR_CORE_NUM;
        require(value, "value is null.");
        require(
            vector || attr == ACL_DEV_ATTR_CUBE_CORE_NUM || attr == ACL_DEV_ATTR_AICORE_CORE_NUM,
            "of a device's attributes, the CPU model has only the numbers of cores.");
        const asc_model::Chip& chip = *asc_model::program_chip;
        *value = vector ? chip.vector_cores : chip.cube_cores;
        return ACL_SUCCESS;
    });
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
    return guarded(__func__, [&] {
        require(runMode, "runMode is null.");
        *runMode = ACL_HOST;
        return ACL_SUCCESS;
    });
}

aclError aclrtGetHardwareSyncAddr(void** addr) {
    return guarded(__func__, [&] {
        require(addr, "addr is null.");
        static uint64_t unused;
        *addr = &unused;
        return ACL_SUCCESS;
    });
}

bool asc_model::choose_chip(const char* soc) noexcept {
    const Chip* const chip = find_chip(soc);
    if (chip) program_chip = chip;
    return chip;
}

const char* aclrtGetSocName() { return asc_model::program_chip.load()->name; }

const char* aclmodelGetSimdLevel() {
    const char* name = nullptr;
    guarded(__func__, [&] {
        name = name_of(asc_model::simd::asked_level());
        return ACL_SUCCESS;
    });
    return name;
}
