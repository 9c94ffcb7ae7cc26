// Keeps a kernel's fault until a wait reports it.
#include "acl/faults.h"

#include <set>
#include <utility>

#include "acl/status.h"
#include "machine/process.h"

namespace asc_model::acl {
namespace {

thread_local int faults_of_thread = 0;
auto& faulted_streams = *new std::set<aclrtStream>;

}  // namespace

void fail_next_wait() { ++faults_of_thread; }

aclError work_on(aclrtStream stream, const std::function<aclError()>& work) {
    const int before = faults_of_thread;
    const aclError status = work();
    if (stream && faults_of_thread > before) {
        const std::lock_guard lock(process_mutex());
        faulted_streams.insert(stream);
    }
    return status;
}

aclError wait_for(aclrtStream stream) {
    size_t faults = std::exchange(faults_of_thread, 0);
    {
        const std::lock_guard lock(process_mutex());
        faults +=
            stream ? faulted_streams.erase(stream) : std::exchange(faulted_streams, {}).size();
    }
    if (faults == 0) return ACL_SUCCESS;
    return refuse(ACL_ERROR_RT_AICORE_EXCEPTION, "a kernel has faulted on the CPU model.");
}

}  // namespace asc_model::acl
