// ACL's contexts, streams, events and graphs. Work has ended when the call that gives it returns,
// so only a graph ever holds any.
#include "acl/streams.h"

#include <chrono>
#include <fstream>
#include <map>
#include <optional>
#include <vector>

#include "acl/faults.h"
#include "acl/status.h"
#include "machine/process.h"

using namespace asc_model;
using namespace asc_model::acl;

namespace {

using HostClock = std::chrono::steady_clock;

enum class Sort { Context, Stream, Event, Graph };

struct Task {
    std::string name;
    std::function<aclError()> work;
};

struct Object {
    Sort sort;
    std::optional<HostClock::time_point> recorded = {};
    void* graph = nullptr;   // The graph that is capturing this stream or event.
    void* origin = nullptr;  // The stream on which this graph's capture began, until it ends.
    std::vector<Task> tasks = {};
};

// A handle is a number that is never given out again, so a stale one is always found.
auto& objects = *new std::map<uintptr_t, Object>;
uintptr_t last_handle = 0;

void* default_context = nullptr;
thread_local void* current_context = nullptr;

Object& find(void* handle, Sort sort) {
    const auto found = objects.find(reinterpret_cast<uintptr_t>(handle));
    require(found != objects.end() && found->second.sort == sort,
            "a handle is of another kind, or was destroyed already.");
    return found->second;
}

void* add(Sort sort) {
    objects.emplace(++last_handle, Object{sort});
    return reinterpret_cast<void*>(last_handle);
}

void* graph_of(aclrtStream stream) { return stream ? find(stream, Sort::Stream).graph : nullptr; }

Object& finished_graph(aclmdlRI handle) {
    Object& graph = find(handle, Sort::Graph);
    require(!graph.origin, "the graph is still being captured.");
    return graph;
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
        *handle = add(sort);
    });
}

aclError destroy(const char* function, void* handle, Sort sort) {
    return locked(function, [&] {
        find(handle, sort);
        objects.erase(reinterpret_cast<uintptr_t>(handle));
    });
}

bool is_capturing() {
    const std::lock_guard lock(process_mutex());
    for (const auto& [handle, object] : objects) {
        if (object.origin) return true;
    }
    return false;
}

}  // namespace

bool asc_model::acl::is_captured(aclrtStream stream) {
    if (!stream) return false;
    const std::lock_guard lock(process_mutex());
    return graph_of(stream);
}

aclError asc_model::acl::submit(aclrtStream stream, std::string name,
                                std::function<aclError()> work) {
    std::unique_lock lock(process_mutex());
    if (void* const graph = graph_of(stream)) {
        find(graph, Sort::Graph).tasks.push_back({std::move(name), std::move(work)});
        return ACL_SUCCESS;
    }
    lock.unlock();
    return work_on(stream, work);
}

aclError asc_model::acl::enter_default_context() {
    return locked("aclrtSetDevice", [] {
        if (!default_context) default_context = add(Sort::Context);
        current_context = default_context;
    });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
    if (const aclError status = aclrtSetDevice(deviceId)) return status;
    if (const aclError status = create(__func__, context, Sort::Context)) return status;
    return aclrtSetCurrentContext(*context);
}

aclError aclrtDestroyContext(aclrtContext context) {
    return locked(__func__, [&] {
        find(context, Sort::Context);
        require(context != default_context, "only aclrtCreateContext's contexts can be destroyed.");
        objects.erase(reinterpret_cast<uintptr_t>(context));
    });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
    return locked(__func__, [&] {
        find(context, Sort::Context);
        current_context = context;
    });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
    return guarded(__func__, [&]() -> aclError {
        const std::lock_guard lock(process_mutex());
        require(context, "context is null.");
        if (!objects.count(reinterpret_cast<uintptr_t>(current_context))) {
            return refuse(ACL_ERROR_RT_CONTEXT_NULL,
                          "this thread has no context. Call aclrtSetDevice first.");
        }
        *context = current_context;
        return ACL_SUCCESS;
    });
}

aclError aclrtCreateStream(aclrtStream* stream) { return create(__func__, stream, Sort::Stream); }

aclError aclrtDestroyStream(aclrtStream stream) {
    return guarded(__func__, [&]() -> aclError {
        const std::lock_guard lock(process_mutex());
        if (find(stream, Sort::Stream).graph) {
            return refuse(
                ACL_ERROR_RT_STREAM_CAPTURED,
                "the stream is being captured. Call aclmdlRICaptureEnd before you destroy it.");
        }
        objects.erase(reinterpret_cast<uintptr_t>(stream));
        return ACL_SUCCESS;
    });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    return guarded(__func__, [&] {
        if (!is_captured(stream)) return wait_for(stream);
        return refuse(ACL_ERROR_RT_STREAM_CAPTURED,
                      "the stream is being captured. Call aclmdlRICaptureEnd before you wait.");
    });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t) {
    return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeDevice() {
    if (!is_capturing()) return wait_for(nullptr);
    return refuse(ACL_ERROR_RT_STREAM_CAPTURED,
                  "a stream is being captured. Call aclmdlRICaptureEnd before you wait.");
}

aclError aclrtCreateEvent(aclrtEvent* event) { return create(__func__, event, Sort::Event); }
aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t) {
    return create(__func__, event, Sort::Event);
}
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t) {
    return create(__func__, event, Sort::Event);
}
aclError aclrtDestroyEvent(aclrtEvent event) { return destroy(__func__, event, Sort::Event); }

aclError aclrtSynchronizeEvent(aclrtEvent event) {
    return guarded(__func__, [&]() -> aclError {
        const std::lock_guard lock(process_mutex());
        if (!find(event, Sort::Event).graph) return ACL_SUCCESS;
        return refuse(ACL_ERROR_RT_EVENT_CAPTURED,
                      "the event is being captured. Call aclmdlRICaptureEnd before you wait.");
    });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    return locked(__func__, [&] {
        void* const graph = find(event, Sort::Event).graph;
        if (graph_of(stream) == graph || !graph) return;
        require(stream && !graph_of(stream), "this stream cannot join the event's capture.");
        find(stream, Sort::Stream).graph = graph;
    });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    return locked(__func__, [&] {
        Object& object = find(event, Sort::Event);
        object.graph = graph_of(stream);
        object.recorded = HostClock::now();
    });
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

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode) {
    return guarded(__func__, [&]() -> aclError {
        const std::lock_guard lock(process_mutex());
        require(stream, "the default stream cannot be captured.");
        if (graph_of(stream))
            return refuse(ACL_ERROR_RT_STREAM_CAPTURED, "the stream is being captured already.");
        void* const graph = find(stream, Sort::Stream).graph = add(Sort::Graph);
        find(graph, Sort::Graph).origin = stream;
        return ACL_SUCCESS;
    });
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
    return guarded(__func__, [&]() -> aclError {
        const std::lock_guard lock(process_mutex());
        require(modelRI, "modelRI is null.");
        void* const graph = graph_of(stream);
        if (!graph || find(graph, Sort::Graph).origin != stream)
            return refuse(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "no capture began on this stream.");
        for (auto& [handle, object] : objects) {
            if (object.graph == graph) object.graph = nullptr;
        }
        find(*modelRI = graph, Sort::Graph).origin = nullptr;
        return ACL_SUCCESS;
    });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
    return guarded(__func__, [&]() -> aclError {
        std::unique_lock lock(process_mutex());
        const std::vector<Task> tasks = finished_graph(modelRI).tasks;
        lock.unlock();
        for (const Task& task : tasks) {
            if (const aclError status = submit(stream, task.name, task.work)) return status;
        }
        return ACL_SUCCESS;
    });
}

aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char* path, uint32_t) {
    return locked(__func__, [&] {
        std::string names;
        for (const Task& task : finished_graph(modelRI).tasks)
            names += (names.empty() ? "\"" : ", \"") + task.name + "\"";
        require(path && (std::ofstream(path) << "[" << names << "]" << std::endl),
                "the file cannot be written.");
    });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) { return destroy(__func__, modelRI, Sort::Graph); }
