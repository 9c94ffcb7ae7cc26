// ACL's functions: their launches, and what they make of addresses and handles that are wrong.
#include "acl/acl.h"

#include <doctest/doctest.h>

#include <string>
#include <thread>
#include <vector>

#include "acl/memory.h"
#include "asc_model/hooks.h"
#include "asc_model/kernel.h"
#include "asc_model/tiling.h"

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

void increment(int8_t by, int32_t* x) {
    ascendc_assert(by > 0);
    *x += by;
}

uint64_t seen_key;

void read_key() {
    std::thread(asc_model::set_tiling_key, 9).join();
    seen_key = TILING_KEY_VAR;
}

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

TEST_CASE("a program launches through ACL, and hears of a fault when it synchronizes") {
    asc_model::Kernel kernel = ASC_MODEL_KERNEL(increment, KERNEL_TYPE_AIV_ONLY);
    struct {
        int8_t by;
        void* x;
    } arguments{2, nullptr};
    int32_t value = 40;
    const auto launch = [&](size_t bytes) {
        return aclrtLaunchKernelWithHostArgs(&kernel, 1, nullptr, nullptr, &arguments, bytes,
                                             nullptr, 0);
    };
    REQUIRE(aclrtMalloc(&arguments.x, 4, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
    CHECK(aclrtMemcpy(arguments.x, 4, &value, 4, ACL_MEMCPY_HOST_TO_DEVICE) == ACL_SUCCESS);
    CHECK(launch(sizeof arguments) == ACL_SUCCESS);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_SUCCESS);
    CHECK(aclrtMemcpy(&value, 4, arguments.x, 4, ACL_MEMCPY_DEVICE_TO_HOST) == ACL_SUCCESS);
    CHECK(value == 42);

    CHECK(aclrtMemcpy(arguments.x, 8, &arguments, 8, ACL_MEMCPY_HOST_TO_DEVICE) ==
          ACL_ERROR_INVALID_PARAM);
    CHECK(launch(8) == ACL_ERROR_INVALID_PARAM);
    CHECK(std::string(aclGetRecentErrMsg()).find("takes 16 bytes") != std::string::npos);

    arguments.by = 0;
    CHECK(launch(sizeof arguments) == ACL_SUCCESS);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_ERROR_RT_AICORE_EXCEPTION);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_SUCCESS);
    CHECK(aclrtFree(arguments.x) == ACL_SUCCESS);
    CHECK(aclrtFree(arguments.x) == ACL_ERROR_INVALID_PARAM);
}

TEST_CASE("a launch keeps the tiling key that it was given, in a graph too") {
    asc_model::Kernel kernel = ASC_MODEL_KERNEL(read_key, KERNEL_TYPE_AIV_ONLY);
    aclrtStream stream;
    aclmdlRI graph;
    const auto launch = [&](uint64_t key) {
        asc_model::set_tiling_key(key);
        return aclrtLaunchKernelWithHostArgs(&kernel, 1, stream, nullptr, nullptr, 0, nullptr, 0);
    };
    REQUIRE(aclrtCreateStream(&stream) == ACL_SUCCESS);
    CHECK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL) == ACL_SUCCESS);
    CHECK(launch(1) == ACL_SUCCESS);
    REQUIRE(aclmdlRICaptureEnd(stream, &graph) == ACL_SUCCESS);
    CHECK(launch(2) == ACL_SUCCESS);
    CHECK(seen_key == 2);
    CHECK(aclmdlRIExecuteAsync(graph, stream) == ACL_SUCCESS);
    CHECK(seen_key == 1);
    CHECK(aclmdlRIDestroy(graph) == ACL_SUCCESS);
    CHECK(aclrtDestroyStream(stream) == ACL_SUCCESS);
}

TEST_CASE("nothing is destroyed or waited for while a graph captures it") {
    aclrtStream first, joined;
    aclrtEvent fork;
    aclmdlRI graph;
    REQUIRE_FALSE(
        (aclrtCreateStream(&first) || aclrtCreateStream(&joined) || aclrtCreateEvent(&fork)));
    REQUIRE_FALSE((aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL) ||
                   aclrtRecordEvent(fork, first) || aclrtStreamWaitEvent(joined, fork)));
    for (const aclrtStream each : {first, joined})
        CHECK(aclrtDestroyStream(each) == ACL_ERROR_RT_STREAM_CAPTURED);
    CHECK(aclrtSynchronizeDevice() == ACL_ERROR_RT_STREAM_CAPTURED);
    CHECK(aclrtSynchronizeEvent(fork) == ACL_ERROR_RT_EVENT_CAPTURED);
    REQUIRE(aclmdlRICaptureEnd(first, &graph) == ACL_SUCCESS);
    CHECK_FALSE((aclrtSynchronizeDevice() || aclrtSynchronizeEvent(fork)));
    for (const aclrtStream each : {first, joined}) CHECK(aclrtDestroyStream(each) == ACL_SUCCESS);
    CHECK_FALSE((aclmdlRIDestroy(graph) || aclrtDestroyEvent(fork)));
}
