// ACL's memory functions.
#include "acl/memory.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>

#include "acl/acl_model.h"
#include "acl/status.h"
#include "acl/streams.h"
#include "machine/mapping.h"
#include "machine/process.h"

using namespace asc_model;
using namespace asc_model::acl;

namespace {

// It ends as near to a guard page as its alignment allows, so a raw pointer that overruns it traps.
struct Allocation {
    explicit Allocation(size_t bytes) : pages(bytes), bytes(static_cast<int64_t>(bytes)) {}

    std::byte* data() const {
        return pages.data() + pages.size() - round_up(bytes, kCacheLineBytes);
    }

    Mapping pages;
    int64_t bytes;
};

auto& allocations = *new std::map<const void*, std::unique_ptr<Allocation>>;

// An address in an allocation is the device's, whatever the call takes it for.
void require_no_overrun(const void* address, size_t bytes, bool is_on_device) {
    void* start = nullptr;
    const size_t size = aclmodelFindAllocation(address, &start);
    if (size == 0 && (!is_on_device || bytes == 0)) return;
    const size_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start);
    require(size != 0, "the device address is not from aclrtMalloc.");
    require(bytes <= size - offset, "the bytes do not lie within one allocation of aclrtMalloc.");
}

}  // namespace

void asc_model::acl::add_allocations(GlobalMemory& memory) {
    const std::lock_guard lock(process_mutex());
    for (const auto& [address, allocation] : allocations)
        memory.add_allocation(allocation->data(), allocation->bytes);
}

size_t aclmodelFindAllocation(const void* address, void** start) {
    const std::lock_guard lock(process_mutex());
    const auto next = allocations.upper_bound(address);
    if (next == allocations.begin()) return 0;
    const Allocation& allocation = *std::prev(next)->second;
    if (address >= allocation.data() + allocation.bytes) return 0;
    if (start) *start = allocation.data();
    return allocation.bytes;
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy) {
    return guarded(__func__, [&] {
        require(devPtr && size > 0, "devPtr is null, or size is 0.");
        auto allocation = std::make_unique<Allocation>(size);
        *devPtr = allocation->data();
        const std::lock_guard lock(process_mutex());
        allocations.emplace(*devPtr, std::move(allocation));
        return ACL_SUCCESS;
    });
}

aclError aclrtFree(void* devPtr) {
    return guarded(__func__, [&] {
        const std::lock_guard lock(process_mutex());
        require(allocations.erase(devPtr) == 1,
                "the address is not from aclrtMalloc, or was freed already.");
        return ACL_SUCCESS;
    });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
    return guarded(__func__, [&] {
        require(hostPtr && size > 0, "hostPtr is null, or size is 0.");
        if (posix_memalign(hostPtr, kCacheLineBytes, size) != 0) throw std::bad_alloc();
        return ACL_SUCCESS;
    });
}

aclError aclrtFreeHost(void* hostPtr) {
    std::free(hostPtr);
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
    return guarded(__func__, [&] {
        require(dst && src, "an address is null.");
        require(count <= destMax, "count is greater than destMax.");
        const bool on_device = kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
        require_no_overrun(dst, count, on_device || kind == ACL_MEMCPY_HOST_TO_DEVICE);
        require_no_overrun(src, count, on_device || kind == ACL_MEMCPY_DEVICE_TO_HOST);
        std::memmove(dst, src, count);
        return ACL_SUCCESS;
    });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
    return guarded(__func__, [&] {
        require(devPtr, "devPtr is null.");
        require(count <= maxCount, "count is greater than maxCount.");
        require_no_overrun(devPtr, count, false);
        std::memset(devPtr, value, count);
        return ACL_SUCCESS;
    });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
    return guarded(__func__, [&] {
        return submit(stream, "copy", [=] { return aclrtMemcpy(dst, destMax, src, count, kind); });
    });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
    return guarded(__func__, [&] {
        return submit(stream, "fill", [=] { return aclrtMemset(devPtr, maxCount, value, count); });
    });
}
