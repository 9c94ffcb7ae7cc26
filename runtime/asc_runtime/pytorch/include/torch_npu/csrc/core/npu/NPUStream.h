// Stands in for torch_npu's streams. The CPU model has one device, on which a launch has ended when
// it returns, so one stream serves.
#pragma once

#include <c10/core/Stream.h>
#include <c10/util/Exception.h>

#include "acl/acl.h"

namespace c10_npu {

class NPUStream {
public:
    aclrtStream stream(bool /* empty_task_queue */ = true) const { return nullptr; }
    operator aclrtStream() const { return stream(); }

    c10::Stream unwrap() const { return c10::Stream(c10::Stream::DEFAULT, device()); }
    operator c10::Stream() const { return unwrap(); }
    c10::StreamId id() const { return unwrap().id(); }

    // So that a tensor made for the stream's device is one that a kernel can take.
    c10::DeviceType device_type() const { return c10::DeviceType::CPU; }
    c10::DeviceIndex device_index() const { return 0; }
    c10::Device device() const { return c10::Device(device_type()); }

    bool query() const { return true; }
    void synchronize() const {
        TORCH_CHECK(aclrtSynchronizeStream(stream()) == ACL_SUCCESS, aclGetRecentErrMsg());
    }

    bool operator==(const NPUStream&) const { return true; }
    bool operator!=(const NPUStream&) const { return false; }
};

inline NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1) {
    TORCH_CHECK(device <= 0, "the CPU model has one device, numbered 0.");
    return {};
}

inline NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1) {
    return getDefaultNPUStream(device);
}

}  // namespace c10_npu
