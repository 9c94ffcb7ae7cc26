// ACL's contexts, streams and events. Every launch has ended when its call returns, so none of
// them has any work to hold, and all that can be wrong with one is that it does not exist.
#include <chrono>
#include <map>
#include <optional>

#include "acl/status.h"
#include "machine/process.h"

using namespace asc_model;
using namespace asc_model::acl;

namespace {

using Clock = std::chrono::steady_clock;

enum class Sort { Context, Stream, Event };

struct Object {
    Sort sort;
    std::optional<Clock::time_point> recorded;
};

// A handle is a number that is never given out again, so a stale one is always found.
auto& objects = *new std::map<uintptr_t, Object>;
uintptr_t last_handle = 0;

Object& find(void* handle, Sort sort) {
    const auto found = objects.find(reinterpret_cast<uintptr_t>(handle));
    require(found != objects.end() && found->second.sort == sort,
            "a handle is of another kind, or was destroyed already.");
    return found->second;
}

template <typename Body>
aclError locked(const char* function, Body body) {
    return guarded(function, [&] {
        const std::lock_guard lock(process_mutex());
        body();
        return ACL_SUCCESS;
    });
}

aclError create(const char* function, void** handle, Sort sort) {
    return locked(function, [&] {
        require(handle, "the place for the handle is null.");
        objects.emplace(++last_handle, Object{sort, {}});
        *handle = reinterpret_cast<void*>(last_handle);
    });
}

aclError destroy(const char* function, void* handle, Sort sort) {
    return locked(function, [&] {
        find(handle, sort);
        objects.erase(reinterpret_cast<uintptr_t>(handle));
    });
}

aclError use(const char* function, void* handle, Sort sort) {
    return locked(function, [&] { find(handle, sort); });
}

}  // namespace

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
    if (const aclError status = aclrtSetDevice(deviceId)) return status;
    return create(__func__, context, Sort::Context);
}

aclError aclrtDestroyContext(aclrtContext context) {
    return destroy(__func__, context, Sort::Context);
}
aclError aclrtSetCurrentContext(aclrtContext context) {
    return use(__func__, context, Sort::Context);
}

aclError aclrtCreateStream(aclrtStream* stream) { return create(__func__, stream, Sort::Stream); }
aclError aclrtDestroyStream(aclrtStream stream) { return destroy(__func__, stream, Sort::Stream); }

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t) {
    return aclrtSynchronizeStream(stream);
}

aclError aclrtCreateEvent(aclrtEvent* event) { return create(__func__, event, Sort::Event); }
aclError aclrtDestroyEvent(aclrtEvent event) { return destroy(__func__, event, Sort::Event); }
aclError aclrtSynchronizeEvent(aclrtEvent event) { return use(__func__, event, Sort::Event); }
aclError aclrtStreamWaitEvent(aclrtStream, aclrtEvent event) {
    return use(__func__, event, Sort::Event);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream) {
    return locked(__func__, [&] { find(event, Sort::Event).recorded = Clock::now(); });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
    return locked(__func__, [&] {
        const auto start = find(startEvent, Sort::Event).recorded;
        const auto end = find(endEvent, Sort::Event).recorded;
        require(ms, "ms is null.");
        require(start && end, "an event has not been recorded.");
        *ms = std::chrono::duration<float, std::milli>(*end - *start).count();
    });
}
