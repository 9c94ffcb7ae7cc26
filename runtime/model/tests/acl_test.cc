// What ACL's functions make of addresses and handles that are wrong.
#include "acl/acl.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "acl/memory.h"

namespace {

bool was_refused_for(aclError status, const char* cause) {
    const char* const message = aclGetRecentErrMsg();
    return status == ACL_ERROR_INVALID_PARAM &&
           std::string(message).find(cause) != std::string::npos;
}

struct OnDevice {
    explicit OnDevice(size_t bytes) {
        REQUIRE(aclrtMalloc(&data, bytes, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
    }
    ~OnDevice() { aclrtFree(data); }
    void* data;
};

}  // namespace

TEST_CASE("no fill and no kind of copy overruns an allocation") {
    const OnDevice device(64);
    std::vector<char> host(65);
    const char* const cause = "do not lie within one allocation";
    CHECK(was_refused_for(aclrtMemset(device.data, 65, 1, 65), cause));
    CHECK(aclrtMemset(device.data, 65, 1, 64) == ACL_SUCCESS);
    CHECK(aclrtMemset(host.data(), 65, 2, 65) == ACL_SUCCESS);
    for (const aclrtMemcpyKind kind : {ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_DEFAULT}) {
        CHECK(was_refused_for(aclrtMemcpy(device.data, 65, host.data(), 65, kind), cause));
        CHECK(was_refused_for(aclrtMemcpy(host.data(), 65, device.data, 65, kind), cause));
        CHECK(aclrtMemcpy(host.data(), 65, device.data, 64, kind) == ACL_SUCCESS);
    }
    CHECK(std::string(&host[63], 2) == "\1\2");
}

TEST_CASE("a handle of no loaded binary is refused") {
    const auto stale = reinterpret_cast<aclrtBinHandle>(64);
    aclrtFuncHandle function;
    CHECK(was_refused_for(aclrtBinaryGetFunction(stale, "add", &function), "no loaded binary"));
    CHECK(was_refused_for(aclrtBinaryUnLoad(stale), "no loaded binary"));
}

TEST_CASE("a lent array shares a space with the allocations that it overlaps, and with no other") {
    const OnDevice shared(64), apart(64);
    asc_model::GlobalMemory memory;
    memory.add({"x", static_cast<std::byte*>(shared.data) + 8, 8, true}, false);
    asc_model::acl::add_allocations(memory);
    const auto space_of = [&](const OnDevice& each) {
        return memory[memory.resolve(reinterpret_cast<uintptr_t>(each.data)).region].space;
    };
    CHECK(space_of(shared) == memory[0].space);
    CHECK(space_of(apart) != memory[0].space);
}
